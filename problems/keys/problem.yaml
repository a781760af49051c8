problem_format_version: 2025-09
name: Keys
uuid: ffcd9601-c935-471f-81ec-3bb99f8c15f4
source:
  - BAPC 2013 Preliminaries
  - name: Baekjoon Online Judge, problem 9328
    url: https://www.acmicpc.net/problem/9328
keywords: [graphs, flood fill]
limits:
  time_limit: 1
  memory: 256
