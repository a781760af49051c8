"""Exits with 42 if standard input is one number from 1 to the argument or 10^9, else with 43."""
import re
import sys

most = int(sys.argv[1]) if len(sys.argv) > 1 else 10**9
match = re.fullmatch(rb"([1-9]\d{0,17})\n", sys.stdin.buffer.read())
sys.exit(42 if match and 1 <= int(match[1]) <= most else 43)
