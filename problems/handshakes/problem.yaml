problem_format_version: 2025-09
type: scoring
name: Handshakes
uuid: e57cfe42-20fc-4ec1-a900-ba3be3317efb
limits:
  time_limit: 0.5
  time_resolution: 0.5
  memory: 256
