# A problem in which the solution talks to an interactor: judge run configs/interactive.yaml
# The package states all this itself (judge run problems/guess). Here it is spelt out for a plain
# folder of cases.
problems:
  - name: guess
    path: ../problems/guess/data/secret
    interactor: ../problems/guess/output_validator/interact.py # only it sees a case's input
    checker_protocol: icpc # an interactor's protocol too
    solutions:
      - source: ../problems/guess/submissions/accepted/halves.c
      - source: ../problems/guess/submissions/wrong_answer/keeps_the_guess.py
        expect: WA
