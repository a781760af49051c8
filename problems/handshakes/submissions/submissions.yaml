# The score that each faulty submission must get.
wrong_answer/overflow.c:
  score: 20
time_limit_exceeded/one_by_one.py:
  score: 50
