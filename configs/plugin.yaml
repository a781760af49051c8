# A solver of your own beside the built-in one. `make` builds this one from solvers/example/.
problems:
  - path: ../problems/keys
    solutions:
      - plugin: ../build/libkeys_plugin.so
      - solver: keys
