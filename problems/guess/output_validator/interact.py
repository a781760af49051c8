"""Usage: interact.py INPUT ANSWER FEEDBACK_DIR/. Exit 42 accepts, and 43 rejects.

Standard input is what the solution prints, and standard output is what it reads.
"""
import re
import sys
from pathlib import Path
from typing import NoReturn

MOST_GUESSES = 10


def reject(why: str) -> NoReturn:
    Path(sys.argv[3], "judgemessage.txt").write_text(why + "\n")
    sys.exit(43)


def main() -> None:
    secret = int(Path(sys.argv[1]).read_text())
    for turn in range(1, MOST_GUESSES + 1):
        line = sys.stdin.buffer.readline(100)
        if not re.fullmatch(rb"\s*\d+\s*", line):
            reject(f"guess {turn} is {'no number' if line else 'missing'}")
        guess = int(line)
        if guess == secret:
            print("correct", flush=True)
            if sys.stdin.buffer.read().strip():
                reject("there is output after the right guess")
            sys.exit(42)
        if turn < MOST_GUESSES:
            print("higher" if secret > guess else "lower", flush=True)
    reject(f"{MOST_GUESSES} guesses did not find {secret}")


main()
