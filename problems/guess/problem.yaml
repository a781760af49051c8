problem_format_version: 2025-09
type: interactive
name: Guess
uuid: d395c1ba-e9c8-42e5-9fc2-ba4dcacd3347
limits:
  time_limit: 1
  memory: 256
