"""Times a contest of five players with 100 dice each beside icepool, and checks that they agree.

Run it with a Python that has icepool. Parlor is timed as a whole command, and icepool on the
computation alone: each player's sum against the highest of the others.
"""

import argparse
import importlib
import importlib.metadata
import statistics
import sys
import time
from fractions import Fraction

from compare import run

GRIME = [
    [4, 4, 4, 4, 4, 9],
    [2, 2, 2, 7, 7, 7],
    [0, 5, 5, 5, 5, 5],
    [3, 3, 3, 3, 8, 8],
    [1, 1, 6, 6, 6, 6],
]
CASES = {"Grime's five dice": GRIME, "five d6": [list(range(1, 7))] * 5}
EACH = 100
TARGET_SECONDS = 1


def with_icepool(dice: list[list[int]]) -> tuple[list[list[Fraction]], float]:
    """Each player's chances to win and to tie, and the CPU seconds that they took."""
    icepool = importlib.import_module("icepool")
    start = time.process_time()
    sums = [EACH @ icepool.Die(faces) for faces in dice]
    chances = []
    for player, own in enumerate(sums):
        best = icepool.highest(*sums[:player], *sums[player + 1 :])
        chances.append([(own > best).probability(True), (own == best).probability(True)])
    return chances, time.process_time() - start


def main() -> None:
    """Prints the times of each case, and exits with 1 if Parlor misses its target."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parlor", help="a release build of parlor")
    parlor = parser.parse_args().parlor
    for name, dice in CASES.items():
        players = [",".join(map(str, faces)) for faces in dice]
        runs = [run([parlor, "dice", "odds", *players, "--dice", str(EACH), "--json"]) for _ in range(5)]
        seconds = statistics.median(seconds for _, seconds in runs)
        theirs, their_seconds = with_icepool(dice)
        if theirs != [[Fraction(p["win"]), Fraction(p["tie"])] for p in runs[0][0]["players"]]:
            sys.exit(f"{name}: icepool gives other odds")
        version = importlib.metadata.version("icepool")
        print(f"{name}: parlor {seconds:.4f} s, icepool {version} {their_seconds:.2f} s")
        if seconds >= TARGET_SECONDS:
            sys.exit(1)


if __name__ == "__main__":
    main()
