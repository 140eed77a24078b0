"""Measures how well an engine agrees with KataHex's opening tables.

Agreement is only a yardstick: matches decide. Side 14 counts most, since no network learns from it.
"""

import argparse
import random
import shlex
import statistics
import subprocess
from pathlib import Path

import katahex
from katahex import Entry

FEWEST_MOVES = 4
# Swap advice is judged where KataHex is at least this far from 50%.
CLEAR = 0.2


def last_answers(engine: list[str], side: int, setting: str, scripts: list[list[str]]) -> list[str]:
    """The answer to the last command of each script. Each starts on an empty board."""
    commands = [[setting, f"boardsize {side}", *script] for script in scripts]
    text = "".join(f"{command}\n" for script in commands for command in script)
    answers = iter(subprocess.check_output(engine, input=text, text=True).split("\n\n"))
    grouped = [[next(answers) for _ in script] for script in commands]
    if refusals := [answer for group in grouped for answer in group if not answer.startswith("=")]:
        raise SystemExit(f"the engine answered: {refusals[0]}")
    return [group[-1][1:].strip() for group in grouped]


def judgement(engine: list[str], side: int, entries: list[Entry]) -> str:
    scripts = [[f"play-game {' '.join(entry.moves)}", "parlor-analyze"] for entry in entries]
    best = [answer.split()[:2] for answer in last_answers(engine, side, "param_game allow_swap 0", scripts)]
    ours, theirs = (
        [float(chance.lstrip("<>")) for _, chance in best],
        [100 * (each.chance or 0) for each in entries],
    )
    error = statistics.mean(abs(a - b) for a, b in zip(ours, theirs, strict=True))
    same = statistics.mean(
        cell == entry.candidates[0].cell for (cell, _), entry in zip(best, entries, strict=True)
    )
    return f"{error:.1f} | {statistics.correlation(ours, theirs):.2f} | {same:.0%}"


def swap_advice(engine: list[str], side: int, empty_board: Entry) -> tuple[int, int]:
    """How many clear first moves the engine answers rightly, and how many there are."""
    chances = {each.cell: each.chance for each in empty_board.candidates if each.chance is not None}
    strong = {cell: chance > 0.5 for cell, chance in chances.items() if abs(chance - 0.5) > CLEAR}
    scripts = [[f"play black {cell}", "genmove white"] for cell in strong]
    replies = last_answers(engine, side, "param_game allow_swap 1", scripts)
    right = [reply.startswith("swap") == swap for reply, swap in zip(replies, strong.values(), strict=True)]
    return sum(right), len(right)


def is_telling(entry: Entry) -> bool:
    return len(entry.moves) >= FEWEST_MOVES and entry.chance is not None and bool(entry.candidates)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("tables", type=Path, help="the folder of the tables")
    parser.add_argument("engine", type=shlex.split, help='like "parlor hex htp --visits 400 --threads 1"')
    parser.add_argument("--sides", type=int, nargs="+", help="[default: all]")
    parser.add_argument("--positions", type=int, default=300, help="how many to draw from each table")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    print("| Side | Mean difference in points | Correlation | Same first choice | Swap advice right |")
    print("|---|---|---|---|---|")
    for side, path in katahex.tables(options.tables).items():
        if options.sides is None or side in options.sides:
            entries = list(katahex.read(path))
            sample = random.Random(options.seed).sample(list(filter(is_telling, entries)), options.positions)
            right, clear = swap_advice(options.engine, side, next(each for each in entries if not each.moves))
            print(f"| {side} | {judgement(options.engine, side, sample)} | {right} of {clear} |", flush=True)


if __name__ == "__main__":
    main()
