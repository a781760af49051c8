# What the checker must say of each faulty submission.
wrong_answer/misses_squares.c:
  message: 994009 is not prime
wrong_answer/times_one.py:
  message: a factor is 1
