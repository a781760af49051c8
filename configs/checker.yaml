# A problem with many right answers, so a program checks each output: judge run configs/checker.yaml
# The package states all this itself (judge run problems/factors). Here it is spelt out for a plain
# folder of cases.
problems:
  - name: factors
    path: ../problems/factors/data/secret
    checker: ../problems/factors/output_validator/check.py
    checker_protocol: icpc # how it gets its files and tells its verdict; the default is testlib
    solutions:
      - source: ../problems/factors/submissions/accepted/smallest_first.c
      - source: ../problems/factors/submissions/accepted/closest_pair.py
      - source: ../problems/factors/submissions/wrong_answer/misses_squares.c
        expect: WA # the run fails if this solution gets any other verdict
