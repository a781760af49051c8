# Contestants' programs, compiled and run in the sandbox. docs/languages.md has all the settings.
allowances: baekjoon # slower languages get more time and memory
languages:
  c: {flags: -std=c11 -Wall}
problems:
  - path: ../problems/keys
    solutions:
      - source: ../problems/keys/submissions/accepted/reference.c
      - source: ../problems/keys/submissions/accepted/waiting_doors.py
      - source: ../problems/keys/submissions/wrong_answer/floor_entrances.c
        expect: WA
      - command: [../build/judge, solve, keys]
