"""Usage: check.py INPUT ANSWER FEEDBACK_DIR/ < OUTPUT. Exit 42 accepts, and 43 rejects."""
import re
import sys
from pathlib import Path
from typing import NoReturn


def reject(why: str) -> NoReturn:
    Path(sys.argv[3], "judgemessage.txt").write_text(why + "\n")
    sys.exit(43)


def main() -> None:
    n = int(Path(sys.argv[1]).read_text())
    is_prime = Path(sys.argv[2]).read_text().split() == ["prime"]
    # An output can be any bytes at all, and none of them may crash the checker.
    words = sys.stdin.buffer.read().split()
    if words == [b"prime"]:
        if not is_prime:
            reject(f"{n} is not prime")
        sys.exit(42)
    if len(words) != 2 or not all(re.fullmatch(rb"[1-9]\d{0,9}", word) for word in words):
        reject("expected two positive integers, or 'prime'")
    a, b = map(int, words)
    if min(a, b) == 1:
        reject("a factor is 1")
    if a * b != n:
        reject(f"{a} * {b} is not {n}")
    if is_prime:
        sys.exit(f"the answer says that {n} is prime, but it is {a} * {b}")
    sys.exit(42)


main()
