"""Each player keeps only the castles built in the last step, and leaves when there are none."""
import re
import sys
from collections import deque


def main() -> None:
    words = sys.stdin.buffer.read().split()
    stride, players = int(words[1]) + 1, int(words[2])
    speeds = [int(word) for word in words[3:3 + players]]
    board = b"#" * stride + b"#".join(words[3 + players:]) + b"#" * (stride + 1)
    empty = bytearray(board.translate(bytes(cell == ord(".") for cell in range(256))))
    fronts = [[castle.start() for castle in re.finditer(b"%d" % (player + 1), board)]
              for player in range(players)]
    totals = [len(front) for front in fronts]

    turns = deque(enumerate(fronts))
    while turns:
        player, front = turns.popleft()
        # With nobody left to race, the rounds no longer matter.
        steps = speeds[player] if turns else len(board)
        while steps and front:
            built = []
            for at in front:
                for to in (at - 1, at + 1, at - stride, at + stride):
                    if empty[to]:
                        empty[to] = 0
                        built.append(to)
            totals[player] += len(built)
            front = built
            steps -= 1
        if front:
            turns.append((player, front))
    print(*totals)


main()
