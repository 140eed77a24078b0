"""Counts the moves that a review passes without remark, though the solver proves that they threw a win away.

Both use one thread, and the solver starts afresh on each position. Their limits are on the clock, so keep a
core free; the CPU times that are printed show whether it was. It exits with status 1 if a move was missed.
"""

import argparse
import functools
import json
import os
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]


@dataclass
class Options:
    folder: Path
    parlor: str
    games: list[str] | None
    seconds: float
    give_up: int | None


def ask(options: Options, *words: object) -> tuple[Json, float]:
    """The answer of `parlor hex WORDS`, and its CPU time."""
    command = [*shlex.split(options.parlor), "hex", *map(str, words), "--threads=1", "--json"]
    before = os.times()
    done = subprocess.run(command, capture_output=True, text=True)
    after = os.times()
    if not done.stdout:
        raise ValueError(done.stderr.strip())
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return json.loads(done.stdout), cpu


def is_remarked(move: Json) -> bool:
    return bool(move["verdict"] != "ok" or move.get("doubtful"))


def missed_moves(options: Options, game: Path, moves: list[Json]) -> tuple[list[int], int]:
    """The numbers of the missed moves, and of the earliest move that was examined."""
    failures = 0

    @functools.cache
    def winner_after(number: int) -> str | None:
        nonlocal failures
        answer, _ = ask(options, "solve", game, f"--move={number}", f"--time={options.seconds}")
        winner: str | None = answer["winner"]
        failures = 0 if winner else failures + 1
        return winner

    missed, earliest = [], moves[-1]["number"]
    for move in reversed(moves):
        number = move["number"]
        # Under the swap rule the opener has no win to throw away.
        is_opening = number == 1 or move["move"].startswith("swap")
        if not (is_opening or move["proved"] or is_remarked(move)):
            # Two moves share each even position, so one that stays open rules out both.
            even, odd = sorted([number - 1, number], key=lambda position: position % 2)
            if options.give_up and failures >= options.give_up and even < number:
                break
            is_solved = winner_after(even) and winner_after(odd)
            if is_solved and winner_after(number - 1) == move["color"] != winner_after(number):
                missed.append(number)
        earliest = number
    return missed, earliest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the records, one game in each file")
    parser.add_argument("parlor", help="the command that starts Parlor")
    parser.add_argument("--games", nargs="+", metavar="FILE", help="only these files of the folder")
    parser.add_argument("--seconds", type=float, default=10, help="the solver's limit for one position")
    parser.add_argument(
        "--give-up", type=int, metavar="N", help="go no further back after N open positions in a row"
    )
    options = Options(**vars(parser.parse_args()))

    games = [options.folder / name for name in options.games or []] or sorted(options.folder.iterdir())
    reviewed = total = 0
    for game in games:
        try:
            review, cpu = ask(options, "review", game)
        except ValueError as refusal:
            print(f"{game.name}: skipped: {refusal}", flush=True)
            continue
        if not (moves := review["moves"]):
            continue
        missed, earliest = missed_moves(options, game, moves)
        reviewed, total = reviewed + 1, total + len(missed)
        proved = sum(move["proved"] for move in moves)
        blunders = [move["number"] for move in moves if move["proved"] and is_remarked(move)]
        doubtful = [move["number"] for move in moves if move.get("doubtful")]
        print(
            f"{game.name}: {len(moves)} moves in {cpu:.1f} s CPU, {proved} proved;",
            f"proved blunders {blunders}, doubtful {doubtful}; missed from move {earliest} on: {missed}",
            flush=True,
        )
    if not reviewed:
        raise SystemExit("no game was reviewed")
    print(f"Missed in {reviewed} games: {total}")
    raise SystemExit(total > 0)


if __name__ == "__main__":
    main()
