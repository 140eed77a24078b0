"""Times two solvers on the same positions, in turn, through HTP. It needs Linux, for CPU times.

Only `dfpn-solve-state` is timed, and each position starts from an empty table.
"""

import argparse
import json
import os
import shlex
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from string import ascii_lowercase
from typing import Any

Case = dict[str, Any]
QUICK_SECONDS = 30
OPENING_SIDES = {"openings": 7, "8x8": 8}


def read(path: Path) -> list[Case]:
    return [json.loads(line) for line in path.read_text().splitlines()]


def openings(folder: Path, side: int) -> Iterator[Case]:
    """The first moves that differ by more than a half turn."""
    tables = [*read(folder / "openings.jsonl"), *read(folder / "openings-8x8.json")]
    (winning,) = (table["winning_first_moves"] for table in tables if table["size"] == side)
    for index in range((side * side + 1) // 2):
        cell = f"{ascii_lowercase[index % side]}{index // side + 1}"
        winner = "black" if cell in winning else "white"
        yield {"name": cell, "size": side, "black": [cell], "white": [], "to_move": "white", "winner": winner}


def is_quick(puzzle: Case) -> bool:
    seconds = puzzle["published_seconds"]
    return bool(puzzle["size"] <= 7 or (seconds is not None and seconds < QUICK_SECONDS))


def cases(folder: Path, name: str) -> list[Case]:
    if name in OPENING_SIDES:
        return list(openings(folder, OPENING_SIDES[name]))
    if name == "solved":
        return read(folder / "solved.jsonl")
    return [puzzle for puzzle in read(folder / "puzzles.jsonl") if is_quick(puzzle) == (name == "puzzles")]


@dataclass
class Tally:
    solved: int = 0
    cpu: float = 0
    wall: float = 0


class Solver:
    def __init__(self, command: str, seconds: float) -> None:
        self.command = command
        self.process = subprocess.Popen(
            shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self.ask(f"param_dfpn timelimit {seconds}")

    def ask(self, command: str) -> str:
        assert self.process.stdin and self.process.stdout
        print(command, file=self.process.stdin, flush=True)
        lines = []
        while line := self.process.stdout.readline().strip():
            lines.append(line)
        if not lines or not lines[0].startswith("="):
            raise SystemExit(f"`{self.command}` answered `{command}` with {lines}")
        return lines[0][1:].strip()

    def cpu(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def solve(self, case: Case, tally: Tally) -> str:
        """Adds the position to the tally, and describes the outcome."""
        self.ask(f"boardsize {case['size']}")
        self.ask("dfpn-clear-tt")
        for color in ("black", "white"):
            for cell in case[color]:
                self.ask(f"play {color} {cell}")
        cpu, wall = self.cpu(), time.monotonic()
        winner = self.ask(f"dfpn-solve-state {case['to_move']}")
        cpu, wall = self.cpu() - cpu, time.monotonic() - wall
        is_solved = winner in ("black", "white")
        if is_solved and winner != case["winner"]:
            raise SystemExit(f"`{self.command}` is wrong about {case}")
        tally.solved += is_solved
        tally.cpu += cpu
        tally.wall += wall
        return f"{cpu:.2f} s" if is_solved else "unsolved"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder", type=Path, help="holds the files of openings, solved.jsonl and puzzles.jsonl"
    )
    parser.add_argument("solvers", nargs="+", help="the command of each solver")
    quick = ["openings", "solved", "puzzles"]
    parser.add_argument("--sets", nargs="+", choices=[*quick, "hard-puzzles", "8x8"], default=quick)
    parser.add_argument(
        "--only", nargs="+", metavar="NAME", help="the openings or puzzles to take from the sets"
    )
    parser.add_argument("--seconds", type=float, default=0, help="the limit for one position")
    parser.add_argument("--each", action="store_true", help="print every position's CPU times")
    options = parser.parse_args()

    solvers = [Solver(command, options.seconds) for command in options.solvers]
    for name in options.sets:
        chosen = [
            case
            for case in cases(options.folder, name)
            if not options.only or case.get("name") in options.only
        ]
        tallies = [Tally() for _ in solvers]
        for number, case in enumerate(chosen, 1):
            outcomes = [solver.solve(case, tally) for solver, tally in zip(solvers, tallies, strict=True)]
            if options.each:
                print(" ", case.get("name", number), *outcomes, sep="\t", flush=True)
        for solver, tally in zip(solvers, tallies, strict=True):
            times = f"{tally.cpu:.1f} s CPU, {tally.wall:.1f} s on the clock"
            print(f"{name}: {tally.solved} of {len(chosen)} in {times}: {solver.command}", flush=True)
    for solver in solvers:
        solver.process.communicate("quit\n")


if __name__ == "__main__":
    main()
