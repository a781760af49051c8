# Each faulty submission, with the case that was written to catch it.
accepted/reference.c:
  model_solution: true
wrong_answer/first_stuck_ends.c:
  secret/10-first-player-stops-early:
    required: [WA]
wrong_answer/depth_first.c:
  secret/11-shortest-way-counts:
    required: [WA]
time_limit_exceeded/every_step.c:
  secret/large/walled-in:
    required: [TLE]
