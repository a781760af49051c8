# A problem that is scored by subtasks: judge run configs/subtasks.yaml
# The package states all this itself (judge run problems/handshakes). Here it is spelt out for a
# plain folder of cases.
problems:
  - name: handshakes
    path: ../problems/handshakes/data/secret
    limits: {time: 500ms}
    groups: # each gives its points if all its cases pass, and skips the rest after a failure
      - {name: small, cases: "1-small/*", points: 20}
      - {name: medium, cases: "2-medium/*", points: 30, requires: [small]}
      - {name: large, cases: "3-large/*", points: 50, requires: [medium]}
    solutions:
      - source: ../problems/handshakes/submissions/accepted/formula.c
      - source: ../problems/handshakes/submissions/wrong_answer/overflow.c
        expect: WA # 20 points
      - source: ../problems/handshakes/submissions/time_limit_exceeded/one_by_one.py
        expect: TLE # 50 points
