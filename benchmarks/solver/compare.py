"""Times solvers on the same positions, in turn, through HTP. It needs Linux, for CPU times.

Only `dfpn-solve-state` is timed, and each position starts from an empty table.
"""

import argparse
import json
import os
import random
import shlex
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from string import ascii_lowercase
from typing import Any

Case = dict[str, Any]
QUICK_SECONDS = 30
GAMES = 30
# A game is followed back until a solver takes so many seconds.
HARD_ENDING = 1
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


def played(name: str, side: int, moves: list[str]) -> Case:
    """Its winner is not known beforehand."""
    to_move = ("black", "white")[len(moves) % 2]
    return {"name": name, "size": side, "black": moves[::2], "white": moves[1::2], "to_move": to_move}


def nines() -> list[Case]:
    lines = Path(__file__).with_name("nines.txt").read_text().splitlines()
    return [played(line, 9, line.split()) for line in lines if not line.startswith("#")]


def endings(folder: Path, games: int) -> Iterator[list[Case]]:
    """Every other position of some games on 13x13, from the end. Games on odd lines are left for training."""
    lines = [line.split() for line in (folder / "training/little-golem.txt").read_text().splitlines()]
    fit = [
        (number, words[2:]) for number, words in enumerate(lines, 1) if number % 2 == 0 and words[0] == "13"
    ]
    for number, moves in random.Random(1).sample(
        [each for each in fit if "swap-pieces" not in each[1]], games
    ):
        yield [played(f"line {number}, move {end}", 13, moves[:end]) for end in range(len(moves) - 1, 0, -2)]


def is_quick(puzzle: Case) -> bool:
    seconds = puzzle["published_seconds"]
    return bool(puzzle["size"] <= 7 or (seconds is not None and seconds < QUICK_SECONDS))


def cases(folder: Path, name: str) -> list[Case]:
    if name == "9x9":
        return nines()
    if name in OPENING_SIDES:
        return list(openings(folder, OPENING_SIDES[name]))
    if name == "solved":
        return read(folder / "solved.jsonl")
    return [puzzle for puzzle in read(folder / "puzzles.jsonl") if is_quick(puzzle) == (name == "puzzles")]


@dataclass
class Outcome:
    is_solved: bool
    cpu: float

    def __str__(self) -> str:
        return f"{self.cpu:.2f} s" if self.is_solved else "unsolved"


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

    def solve(self, case: Case, winners: set[str]) -> Outcome:
        """`winners` has the one that is known so far, if any."""
        self.ask(f"boardsize {case['size']}")
        self.ask("dfpn-clear-tt")
        for color in ("black", "white"):
            for cell in case[color]:
                self.ask(f"play {color} {cell}")
        start = self.cpu()
        winner = self.ask(f"dfpn-solve-state {case['to_move']}")
        outcome = Outcome(winner in ("black", "white"), self.cpu() - start)
        winners |= {winner} if outcome.is_solved else set()
        if len(winners) > 1:
            raise SystemExit(f"`{self.command}` contradicts what is known about {case}")
        return outcome


def race(case: Case, solvers: list[Solver], options: argparse.Namespace) -> list[Outcome]:
    winners = {case["winner"]} if "winner" in case else set()
    outcomes = [solver.solve(case, winners) for solver in solvers]
    if options.each:
        print(" ", case.get("name", case["size"]), *outcomes, sep="\t", flush=True)
    return outcomes


def results(name: str, solvers: list[Solver], options: argparse.Namespace) -> Iterator[list[Outcome]]:
    if name != "endings":
        for case in cases(options.folder, name)[: options.count]:
            if not options.only or case.get("name") in options.only:
                yield race(case, solvers, options)
        return
    for game in endings(options.folder, options.count or GAMES):
        for case in game:
            yield (outcomes := race(case, solvers, options))
            if any(outcome.cpu > HARD_ENDING or not outcome.is_solved for outcome in outcomes):
                break


def report(name: str, solvers: list[Solver], rows: list[list[Outcome]], least: float) -> None:
    """A position that a solver leaves open counts with the time that it was given."""
    counted = [row for row in rows if row[0].cpu >= least and any(each.is_solved for each in row)]
    for index, solver in enumerate(solvers):
        solved, cpu = sum(row[index].is_solved for row in counted), sum(row[index].cpu for row in counted)
        print(f"{name}: {solved} of {len(counted)} in {cpu:.1f} s CPU: {solver.command}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder", type=Path, help="holds the files of openings, solved.jsonl and puzzles.jsonl"
    )
    parser.add_argument("solvers", nargs="+", help="the command of each solver")
    quick = ["openings", "solved", "puzzles"]
    parser.add_argument(
        "--sets", nargs="+", choices=[*quick, "hard-puzzles", "8x8", "9x9", "endings"], default=quick
    )
    parser.add_argument(
        "--only", nargs="+", metavar="NAME", help="the openings or puzzles to take from the sets"
    )
    parser.add_argument("--seconds", type=float, default=0, help="the limit for one position")
    parser.add_argument("--count", type=int, help="how many positions of a set to take, or games for endings")
    parser.add_argument(
        "--least", type=float, default=0, help="count only what takes the first solver so long"
    )
    parser.add_argument("--each", action="store_true", help="print every position's CPU times")
    options = parser.parse_args()

    solvers = [Solver(command, options.seconds) for command in options.solvers]
    for name in options.sets:
        report(name, solvers, list(results(name, solvers, options)), options.least)
    for solver in solvers:
        solver.process.communicate("quit\n")


if __name__ == "__main__":
    main()
