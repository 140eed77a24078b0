"""Turns KataHex's opening tables into a teacher's opinions, and into even openings for self-play.

A table is `SIDE.txt.xz`, with lines of `MOVES|CHANCE|MOVE:PRIOR:CHANCE ...`: the moves from Black on, Black's
chance there, and some candidates with their priors and Black's chance after each. Numbers are thousandths,
and `-` is unknown.
"""

import argparse
import lzma
import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

# The yardstick's side, which nothing may learn from.
HELD_OUT_SIDE = 14
# An opening counts as even within this distance of 50%.
EVEN_WITHIN = 0.25
OPENINGS_A_SIDE = 6000
# How often a position of so many moves is written. They are few, every game passes through them, and they
# must outweigh the rollouts of the same moves.
REPEATS = {1: 400, 2: 12, 3: 2}
# The network's chances are those of quick self-play, which the engine sharpens to show them. KataHex's are
# sharp already, so their logits are divided by this. Two scales would lure a losing search off the tables.
SOFTENING = 1.6
# The share of the moves that a table leaves out is raised to this power, and its candidates get the rest.
# A favourite with a small prior would otherwise hardly stand out from the moves that nothing is said about.
UNLISTED_POWER = 3


@dataclass
class Candidate:
    cell: str
    prior: float | None
    chance: float | None  # for the side that plays it


@dataclass
class Entry:
    moves: list[str]
    chance: float | None  # for the side to move
    candidates: list[Candidate]


def tables(folder: Path) -> dict[int, Path]:
    found = {int(path.name.split(".")[0]): path for path in folder.glob("[0-9]*.txt.xz")}
    if not found:
        raise SystemExit(f"{folder} holds no table named SIDE.txt.xz")
    return dict(sorted(found.items()))


def _number(text: str, *, opposite: bool = False) -> float | None:
    return None if text == "-" else (1000 - int(text) if opposite else int(text)) / 1000


def read(path: Path) -> Iterator[Entry]:
    with lzma.open(path, "rt") as lines:
        for line in lines:
            moves, chance, candidates = line.split("|")
            white = len(moves.split()) % 2 == 1
            fields = (candidate.split(":") for candidate in candidates.split())
            listed = [
                Candidate(cell, _number(prior), _number(after, opposite=white))
                for cell, prior, after in fields
            ]
            yield Entry(moves.split(), _number(chance, opposite=white), listed)


def _line(side: int, entry: Entry) -> str:
    """The start of a record. No game was played, so its winner means nothing."""
    return " ".join([f"{side} black", *(f"~{move}" for move in entry.moves)])


def _softened(chance: float) -> str:
    # The tables' 0 and 1 are rounded.
    win, loss = (max(each, 0.0005) ** (1 / SOFTENING) for each in (chance, 1 - chance))
    return f"{win / (win + loss):.3f}"


def _opinion(side: int, entry: Entry, chance: float) -> str:
    listed = min(sum(each.prior or 0 for each in entry.candidates), 1)
    emphasis = (1 - (1 - listed) ** UNLISTED_POWER) / listed if listed else 0

    def describe(each: Candidate) -> str:
        return f"{each.cell}:{emphasis * (each.prior or 0):.4f}" + (
            "" if each.chance is None else f":{_softened(each.chance)}"
        )

    return f"{_line(side, entry)} =pass/{_softened(chance)}/{','.join(map(describe, entry.candidates))}"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("tables", type=Path, help="the folder of the tables")
    parser.add_argument("folder", type=Path, help="where teacher.txt and openings.txt are written")
    options = parser.parse_args()

    opinions: list[str] = []
    openings: list[str] = []
    for side, path in tables(options.tables).items():
        if side != HELD_OUT_SIDE:
            judged = [(entry, entry.chance) for entry in read(path) if entry.chance is not None]
            opinions += [
                _opinion(side, entry, chance)
                for entry, chance in judged
                for _ in range(REPEATS.get(len(entry.moves), 1))
            ]
            even = [_line(side, entry) for entry, chance in judged if abs(chance - 0.5) < EVEN_WITHIN]
            openings += random.Random(side).sample(even, min(len(even), OPENINGS_A_SIDE))
    options.folder.mkdir(parents=True, exist_ok=True)
    for name, lines in (("teacher.txt", opinions), ("openings.txt", openings)):
        (options.folder / name).write_text("".join(f"{line}\n" for line in lines))


if __name__ == "__main__":
    main()
