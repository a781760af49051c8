# Both problems, judged with the solver library on the worker threads. `make run` runs this.
# Paths start from this file's folder; the limits come from the packages.
problems:
  - path: ../problems/keys
    solutions:
      - solver: keys
  - path: ../problems/expansion
    solutions:
      - solver: expansion
