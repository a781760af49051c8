"""Finds the two factors that are closest, and prints the larger first."""
import math

n = int(input())
factor = next(d for d in range(math.isqrt(n), 0, -1) if n % d == 0)
print("prime" if factor == 1 else f"{n // factor} {factor}")
