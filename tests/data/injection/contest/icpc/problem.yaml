name: Twice
limits: {memory: 128}
