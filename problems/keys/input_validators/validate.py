"""Exits with 42 if standard input is a valid input of keys, else with 43 and the reason."""
import re
import sys


class Lines:
    def __init__(self, data: bytes) -> None:
        self.lines = data.split(b"\n")
        self.number = 0

    def require(self, condition: bool, expected: str) -> None:
        if not condition:
            print(f"line {self.number}: expected {expected}", file=sys.stderr)
            sys.exit(43)

    def take(self, pattern: bytes, expected: str) -> bytes:
        self.number += 1
        self.require(self.number < len(self.lines), f"{expected}, then a newline")
        line = self.lines[self.number - 1]
        self.require(re.fullmatch(pattern, line) is not None, expected)
        return line


def main() -> None:
    lines = Lines(sys.stdin.buffer.read())
    for _ in range(int(lines.take(rb"[1-9]\d?|100", "a number of tests from 1 to 100"))):
        size = lines.take(rb"([2-9]|[1-9]\d|100) ([2-9]|[1-9]\d|100)", "h and w from 2 to 100")
        height, width = map(int, size.split())
        for _ in range(height):
            lines.take(rb"[.*$a-zA-Z]{%d}" % width, f"a row of {width} cells")
        keys = lines.take(rb"0|[a-z]+", "the keys held, or 0")
        lines.require(len(set(keys)) == len(keys), "each key once")
    lines.require(lines.lines[lines.number:] == [b""], "the input to end after this line")
    sys.exit(42)


main()
