"""Times `parlor dice odds` beside icepool and python-flint, and checks that they agree.

Parlor is timed as a whole command, from its start to its last digit. A peer is timed
on the computation alone, and its quickest method counts. Needs GNU time, for memory.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

MAX_MEGABYTES = 50


@dataclass(frozen=True)
class Case:
    """A duel, the peer's ways to answer it, and how many times faster Parlor must be."""

    name: str
    first: list[int]
    second: list[int]
    count: int
    methods: tuple[str, ...]
    target: int

    def dice(self) -> list[str]:
        """The two dice as arguments."""
        return [",".join(map(str, faces)) for faces in (self.first, self.second)]


CASES = [
    Case(
        "d20 against a custom d20, 100 each",
        list(range(1, 21)),
        [1, 1, 2, 3, 5, 5, 6, 8, 9, 10, 11, 11, 13, 14, 16, 17, 19, 19, 20, 20],
        100,
        ("icepool-sums", "icepool-compare"),
        100,
    ),
    Case(
        "Red against Green, 10,000 each",
        [1, 4, 4, 4, 4, 4],
        [2, 2, 2, 5, 5, 5],
        10_000,
        ("flint-power", "flint-truncated"),
        2,
    ),
]


def run(command: list[str]) -> tuple[dict[str, Any], float]:
    """The JSON that a command prints, and the CPU seconds of its process."""
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{command[0]} failed")
    return json.loads(output), usage.ru_utime + usage.ru_stime


def megabytes(command: list[str]) -> float:
    """The peak memory of a command. A child of Python would inherit Python's own peak."""
    report = subprocess.run(["time", "-f", "%M", *command], capture_output=True, check=True)
    return int(report.stderr.split()[-1]) * 1024 / 1e6


def measure(case: Case, parlor: str, python: str, rounds: int) -> bool:
    """Prints the median times of a case, and tells whether it meets its targets."""
    ours = [parlor, "dice", "odds", *case.dice(), "--dice", str(case.count), "--json"]
    peer = [python, str(Path(__file__).with_name("peer.py"))]
    times: dict[str, list[float]] = {}
    for _ in range(rounds):
        answer, seconds = run(ours)
        times.setdefault("parlor", []).append(seconds)
        for method in case.methods:
            theirs, _ = run([*peer, method, *case.dice(), str(case.count)])
            if any(theirs[outcome] != answer[outcome] for outcome in ("win", "tie", "lose")):
                sys.exit(f"{case.name}: {method} gives other odds")
            times.setdefault(f"{method} {theirs['version']}", []).append(theirs["seconds"])

    print(case.name)
    for name, runs in times.items():
        print(f"  {name:24}{statistics.median(runs):9.4f} s  ({min(runs):.4f} to {max(runs):.4f})")
    own, *others = map(statistics.median, times.values())
    ratio, memory = min(others) / own, megabytes(ours)
    print(f"  {ratio:.1f} times as fast (target {case.target}), in {memory:.1f} MB")
    return ratio >= case.target and memory < MAX_MEGABYTES


def main() -> None:
    """Measures every case, and exits with 1 if one misses a target."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parlor", help="a release build of parlor")
    parser.add_argument("python", help="a Python that has icepool and python-flint")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    met = [measure(case, arguments.parlor, arguments.python, arguments.rounds) for case in CASES]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
