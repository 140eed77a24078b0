"""Runs seeded commands near the limits of `parlor dice`, and checks that the limits tell the truth.

No command may take 1.5 times a limit, and none may be refused that would take under a fifth of
both. A command's size is drawn around the largest that Parlor itself advises. One that is refused
runs again without limits, for a fifth of the time. Times are CPU seconds. Needs Linux.
"""

import argparse
import math
import os
import random
import re
import shlex
import signal
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

OVERRUN = 1.5
EASY = 0.2
# Stands for the size in a command.
SIZE = "@"


@dataclass(frozen=True)
class Run:
    """How a command ended, and what it took."""

    status: int
    said: str
    seconds: float
    megabytes: float


def run(command: list[str], most_seconds: float) -> Run:
    """Runs a command, and ends it after so much CPU time."""

    def set_timer() -> None:
        signal.setitimer(signal.ITIMER_PROF, most_seconds)

    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, preexec_fn=set_timer
    ) as process:
        assert process.stderr is not None
        said = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    seconds = usage.ru_utime + usage.ru_stime
    return Run(os.waitstatus_to_exitcode(status), said, seconds, usage.ru_maxrss * 1024 / 1e6)


def die(rng: random.Random) -> str:
    """A plain die, or one with faces that are close, far apart or in clusters."""
    size = rng.choice([2, 3, 4, 6, 6, 12, 20])
    kind = rng.choice(["plain", "close", "close", "apart", "clustered"])
    if kind == "plain":
        return f"d{rng.choice([2, 6, 20, 100, 1000])}"
    top = {"close": 3 * size, "apart": 10 ** rng.randint(3, 12), "clustered": 6}[kind]
    faces = [rng.randint(1, top) for _ in range(size)] + [0]
    if kind == "clustered":
        faces[0] += 10**6
    return ",".join(map(str, faces))


def dice_set(rng: random.Random, sizes: list[int]) -> list[str]:
    """Dice of one sum, which have many cycles, or any dice with close faces."""
    is_balanced = rng.random() < 0.5
    dice = [[rng.randint(1, 20) for _ in range(6)] for _ in range(rng.choice(sizes))]
    return [",".join(map(str, [*d[1:], 63 - sum(d[1:])] if is_balanced else d)) for d in dice]


def ties(rng: random.Random) -> list[str]:
    """A rule for ties."""
    return ["--ties", rng.choice(["keep", "keep", "reroll", "split"])]


def duel(rng: random.Random) -> list[str]:
    """Many dice each."""
    return ["odds", die(rng), die(rng), "--dice", SIZE, *ties(rng), "--json"]


def match(rng: random.Random) -> list[str]:
    """A long match."""
    length, each = rng.choice(["--throws", "--first-to"]), str(rng.choice([1, 1, 2, 3]))
    return ["odds", die(rng), die(rng), "--dice", each, length, SIZE, *ties(rng)]


def contest(rng: random.Random) -> list[str]:
    """Several players."""
    players = [die(rng)] * rng.choice([3, 5, 30]) if rng.random() < 0.5 else dice_set(rng, [3, 10])
    return ["odds", *players, "--dice", SIZE, *ties(rng)]


def show(rng: random.Random) -> list[str]:
    """A distribution."""
    return ["show", die(rng), "--dice", SIZE, "--format", rng.choice(["text", "csv", "json", "svg"])]


def table(rng: random.Random) -> list[str]:
    """A table with many dice each, long matches, or a range."""
    growth = rng.choice([["--dice", SIZE], ["--throws", SIZE], ["--dice", f"1..{SIZE}"]])
    form = rng.choice(["text", "csv", "json", "svg"])
    return ["table", *dice_set(rng, [3, 5, 10, 30, 60]), *growth, *ties(rng), "--format", form]


def opponents(rng: random.Random) -> list[str]:
    """Replies to several opponents."""
    dice = dice_set(rng, [20, 30, 60])
    return ["table", *dice, "--opponents", str(rng.randint(3, 7)), "--format", rng.choice(["text", "json"])]


def first(rng: random.Random) -> list[str]:
    """Who goes first."""
    size, faces = rng.randint(11, 19), rng.choice([2, 6, 20])
    values = rng.sample(range(size * faces), size * faces)
    return ["first", *(",".join(map(str, values[start::size])) for start in range(size))]


def search(rng: random.Random) -> list[str]:
    """A listing or a count."""
    cycle, faces = rng.randint(3, 8), rng.choice([3, 4, 5, 6, 6, 8, 12, 20])
    goal = rng.choice([["--count"], ["--top", "1"], ["--top", "1000"]])
    family = ["--faces", str(faces), "--max", SIZE]
    if rng.random() < 0.25:
        family = ["--faces", str(rng.randint(3, max(4, 45 // cycle))), "--unshared"]
    elif rng.random() < 0.2:
        faces = rng.randint(7, 11)
        family = ["--faces", str(faces), "--sum", str(faces * (faces + 1) // 2)]
    return ["search", "--cycle", str(cycle), *family, *goal, "--beats", rng.choice(["more", "half"])]


KINDS: list[Callable[[random.Random], list[str]]] = [
    *[duel, table, search] * 3,
    *[match, contest, show] * 2,
    opponents,
    first,
]


def sized(command: list[str], size: int) -> list[str]:
    """The command with its size filled in."""
    return [word.replace(SIZE, str(size)) for word in command]


def near_limit(
    rng: random.Random, command: list[str], attempt: Callable[[list[str]], Run]
) -> list[str] | None:
    """The command with a size around the advised one, unless no size comes near a limit."""
    if not any(SIZE in word for word in command):
        return command
    huge = 1000 if command[0] == "search" else 9999 if f"1..{SIZE}" in command else 10**8
    advice = re.search(
        r"would do is \D*(?:1\.\.)?([\d,]+)(?![\d,]| faces)", attempt(sized(command, huge)).said
    )
    if advice is None:
        return None
    advised = int(advice[1].replace(",", ""))
    if command[0] == "search":
        return sized(command, min(huge, advised + rng.randint(0, 3)))
    return sized(command, min(huge, math.ceil(advised * 2 ** rng.uniform(-0.7, 1.3))))


def main() -> None:
    """Prints each command that breaks a rule and a summary, and exits with 1 if there was one."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parlor", help="a release build of parlor")
    parser.add_argument("--commands", type=int, default=500)
    parser.add_argument("--time", type=float, default=0.5, help="the limit in seconds")
    parser.add_argument("--memory", type=float, default=50, help="the limit in MB")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    rng, program = random.Random(arguments.seed), [arguments.parlor, "dice"]
    # A child starts out with Python's own peak.
    easy_megabytes = max(EASY * arguments.memory, 1.1 * run([*program, "--help"], 1).megabytes)

    def attempt(command: list[str]) -> Run:
        limits = ["--time", str(arguments.time), "--memory", str(arguments.memory)]
        return run([*program, *command, *limits], 3 * arguments.time)

    outcomes: Counter[str] = Counter()
    runs: list[Run] = []
    while len(runs) < arguments.commands:
        command = near_limit(rng, rng.choice(KINDS)(rng), attempt)
        if command is None:
            continue
        runs.append(ran := attempt(command))
        outcome = "answered" if ran.status == 0 else "stopped" if "needs more" in ran.said else "refused"
        if ran.seconds > OVERRUN * arguments.time or ran.megabytes > OVERRUN * arguments.memory:
            outcome = "FAULT: past a limit"
        elif ran.status != 0 and "limit" not in ran.said:
            outcome = "FAULT: failed"
        elif ran.status != 0:
            free = run([*program, *command, "--time", "inf", "--memory", "inf"], EASY * arguments.time)
            if free.status == 0 and free.megabytes < easy_megabytes:
                outcome, ran = "FAULT: easy work refused", Run(0, ran.said, free.seconds, free.megabytes)
        outcomes[outcome] += 1
        if outcome.startswith("FAULT"):
            print(f"{outcome}: {shlex.join(command)}\n  {ran}", flush=True)
    print(", ".join(f"{count} {outcome}" for outcome, count in sorted(outcomes.items())))
    print(f"at most {max(r.seconds for r in runs):.2f} s and {max(r.megabytes for r in runs):.0f} MB")
    sys.exit(any(outcome.startswith("FAULT") for outcome in outcomes))


if __name__ == "__main__":
    main()
