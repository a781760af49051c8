# Each faulty submission, with a case that catches it.
wrong_answer/counts_up.py:
  secret/2-middle:
    required: [WA]
wrong_answer/keeps_the_guess.py:
  secret/4-highest:
    required: [WA]
