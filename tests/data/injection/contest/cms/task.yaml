name: cms
title: Twice
time_limit: 1.5
memory_limit: 128
n_input: 2
