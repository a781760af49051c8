"""Exits with 42 if standard input is one number from 2 to 10^9, else with 43."""
import re
import sys

match = re.fullmatch(rb"([1-9]\d{0,17})\n", sys.stdin.buffer.read())
sys.exit(42 if match and 2 <= int(match[1]) <= 10**9 else 43)
