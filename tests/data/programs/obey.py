# See obey.cpp.
import sys


def descend(depth):
    return descend(depth - 1) + 1 if depth else 0


word = input()
if word == "fill":
    kept = [1] * 75_000_000
if word == "reserve":
    kept = [1] * (1 << 50)
if word == "churn":
    kept = [[i] * 1000 for i in range(16_000)]
    for i in range(100_000):
        kept[i * 7919 % len(kept)] = [i] * 1000
if word == "descend":
    sys.setrecursionlimit(1_100_000)
    assert descend(1_000_000) == 1_000_000
if word == "throw":
    raise ValueError("thrown")
print("ok")
