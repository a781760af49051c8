# Each faulty submission, with the case that was written to catch it.
accepted/reference.c:
  model_solution: true
wrong_answer/floor_entrances.c:
  secret/01-border-document:
    required: [WA]
wrong_answer/border_doors_once.c:
  secret/03-border-door-late-key:
    required: [WA]
time_limit_exceeded/sweep.c:
  secret/large/row-snake:
    required: [TLE]
