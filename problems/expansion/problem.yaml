problem_format_version: 2025-09
name: Expansion
uuid: d0e20570-1ec5-444e-80eb-e07d67008980
source:
  - Codeforces, problem 1105D
  - name: Baekjoon Online Judge, problem 16920
    url: https://www.acmicpc.net/problem/16920
keywords: [graphs, breadth-first search]
limits:
  time_limit: 2
  memory: 512
