problem_format_version: 2025-09
name: Factors
uuid: 4750a11d-ed2c-4c26-b3b3-e9bf62d0170a
limits:
  time_limit: 1
  memory: 256
