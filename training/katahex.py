"""Turns KataHex's opening tables into a teacher's opinions, and into even openings, for improve.py.

A table is `SIDE.txt.xz`, with lines of `MOVES|CHANCE|MOVE:PRIOR:CHANCE ...`: the moves from Black on, Black's
chance there, and some candidates with their priors and Black's chance after each. Numbers are thousandths,
and `-` is unknown.
"""

import argparse
import lzma
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

import device as devices
import network_file
import offshoots
import store
from parlor import _native, hex

# The yardstick's side, which nothing may learn from.
HELD_OUT_SIDE = 14
# An opening counts as even within this distance of 50%.
EVEN_WITHIN = 0.25
OPENINGS_A_SIDE = 6000
# How often a position of so many moves is drawn. They are few, every game passes through them, and they
# must outweigh the rollouts of the same moves.
REPEATS = {1: 400, 2: 12, 3: 2}
# The share of the moves that a table leaves out is raised to this power, and its candidates get the rest.
# A favourite with a small prior would otherwise hardly stand out from the moves that nothing is said about.
UNLISTED_POWER = 3
# The teacher's chances have none of the luck of a game, so they weigh this much more.
VALUE_WEIGHT = 3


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


def _softened(chance: float, calibration: float) -> float:
    """The engine sharpens the network's chances to show them, and KataHex's are sharp already.

    Unless they are softened to match, a losing search would gain by leaving the tables, where the network's
    chances are milder.
    """
    # The tables' 0 and 1 are rounded.
    win, loss = (max(each, 0.0005) ** (1 / calibration) for each in (chance, 1 - chance))
    return float(win / (win + loss))


def opinions(side: int, entries: list[Entry], calibration: float) -> hex.Samples:
    def candidates(entry: Entry) -> Iterator[tuple[str, float, float | None]]:
        listed = sum(each.prior or 0 for each in entry.candidates)
        emphasis = (1 - max(1 - listed, 0) ** UNLISTED_POWER) / listed if listed else 0
        for each in entry.candidates:
            chance = None if each.chance is None else _softened(each.chance, calibration)
            yield each.cell, emphasis * (each.prior or 0), chance

    judged = [
        (entry.moves, _softened(entry.chance, calibration), [*candidates(entry)])
        for entry in entries
        if entry.chance is not None
    ]
    (arrays,) = _native.opinion_samples(side, judged)
    frequency = np.array([REPEATS.get(len(moves), 1) for moves, _, _ in judged], np.float32)
    samples = hex.Samples(**arrays)
    return replace(samples, frequency=frequency, value_weight=VALUE_WEIGHT * samples.value_weight)


def _write_openings(path: Path, lines: list[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in lines))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("tables", type=Path, help="the folder of the tables")
    parser.add_argument("folder", type=Path, help="the folder of improve.py")
    parser.add_argument("--people", type=Path, help="games to start in too: lines of SIDE WINNER MOVES")
    parser.add_argument("--network", type=Path, help="the one that is to learn [default: the embedded one]")
    parser.add_argument("--excursions", type=int, default=15_000, help="how many to play from each table")
    devices.add_arguments(parser)
    options = parser.parse_args()

    device, pupil = devices.choose(options), hex.Network(options.network)
    network = network_file.load(pupil).to(device.torch)
    for old in (options.folder / "teacher").glob("*.npz"):
        old.unlink()
    for side, path in tables(options.tables).items():
        if side != HELD_OUT_SIDE:
            entries = [*read(path)]
            lessons = store.compact(opinions(side, entries, pupil.calibration))
            for samples in (lessons, offshoots.of(lessons, options.excursions, network, device, side)):
                store.save(samples, options.folder / "teacher")
            even = [each for each in entries if each.moves and abs((each.chance or 0) - 0.5) < EVEN_WITHIN]
            chosen = random.Random(side).sample(even, min(len(even), OPENINGS_A_SIDE))
            lines = [" ".join([f"{side}x{side}", *each.moves]) for each in chosen]
            _write_openings(options.folder / f"openings/katahex-{side}.txt", lines)
    if options.people:
        games = [line.split() for line in options.people.read_text().splitlines()]
        lines = [" ".join([f"{side}x{side}", *moves]) for side, _, *moves in games]
        _write_openings(options.folder / "openings/people.txt", lines)


if __name__ == "__main__":
    main()
