"""Exits with 42 if standard input is a valid input of expansion, else with 43 and the reason."""
import re
import sys


def require(condition: object, line: int, expected: str) -> None:
    if not condition:
        print(f"line {line}: expected {expected}", file=sys.stderr)
        sys.exit(43)


def read_numbers(text: bytes, line: int, maxima: list[int]) -> list[int]:
    words = text.split(b" ")
    require(len(words) == len(maxima), line, f"{len(maxima)} numbers with one space between")
    for word, most in zip(words, maxima):
        plain = re.fullmatch(rb"[1-9]\d{0,9}", word)
        require(plain and int(word) <= most, line, f"a number from 1 to {most}")
    return [int(word) for word in words]


def main() -> None:
    *lines, rest = sys.stdin.buffer.read().split(b"\n")
    require(not rest, len(lines) + 1, "a newline")
    require(len(lines) > 2, len(lines) + 1, "more lines")
    rows, columns, players = read_numbers(lines[0], 1, [1000, 1000, 9])
    read_numbers(lines[1], 2, [10**9] * players)
    board = lines[2:]
    require(len(board) == rows, len(lines), f"{rows} rows")
    for line, row in enumerate(board, 3):
        cells = re.fullmatch(rb"[.#1-%d]{%d}" % (players, columns), row)
        require(cells, line, f"{columns} cells, each '.', '#' or a player")
    for player in range(1, players + 1):
        present = any(b"%d" % player in row for row in board)
        require(present, len(lines), f"a castle of player {player}")
    sys.exit(42)


main()
