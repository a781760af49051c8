"""One breadth-first search, in which a locked door waits until its key is found."""
import re
import sys

FIRST_KEY = ord("a")
DOOR_TO_KEY = ord("a") - ord("A")
IS_OPEN = bytes(cell != ord("*") for cell in range(256))
IS_DOCUMENT = bytes(cell == ord("$") for cell in range(256))
LETTER_OR_0 = re.sub(rb"[^a-zA-Z]", b"\0", bytes(range(256)))


def search(plan: bytes, stride: int, keys: bytes) -> list[int]:
    """Returns 1 for each open cell that the thief never stands on or next to, else 0."""
    unseen = list(plan.translate(IS_OPEN))
    letters = list(plan.translate(LETTER_OR_0))
    held = set(keys)
    waiting: dict[int, list[int]] = {}
    queue = [stride]
    for at in queue:
        if letter := letters[at]:
            if letter >= FIRST_KEY:
                held.add(letter)
                queue += waiting.pop(letter, ())
            elif letter + DOOR_TO_KEY not in held:
                waiting.setdefault(letter + DOOR_TO_KEY, []).append(at)
                continue
        # Written out, because a loop over the four is slower.
        if unseen[to := at - 1]:
            unseen[to] = 0
            queue.append(to)
        if unseen[to := at + 1]:
            unseen[to] = 0
            queue.append(to)
        if unseen[to := at - stride]:
            unseen[to] = 0
            queue.append(to)
        if unseen[to := at + stride]:
            unseen[to] = 0
            queue.append(to)
    return unseen


def count_documents(rows: list[bytes], keys: bytes) -> int:
    # A ring of floor stands for the outside, and a ring of wall ends it.
    stride = len(rows[0]) + 3
    outside = b"." * len(rows[0])
    lines = b"".join(b"." + row + b".*" for row in [outside, *rows, outside])
    plan = b"*" * stride + lines + b"*" * stride
    unseen = int.from_bytes(bytes(search(plan, stride, keys)), "little")
    documents = int.from_bytes(plan.translate(IS_DOCUMENT), "little")
    return (documents & ~unseen).to_bytes(len(plan), "little").count(1)


def main() -> None:
    words = iter(sys.stdin.buffer.read().split())
    for _ in range(int(next(words))):
        height = int(next(words))
        next(words)
        rows = [next(words) for _ in range(height)]
        print(count_documents(rows, next(words)))


main()
