type: default
time: 1500ms
memory: 64m
