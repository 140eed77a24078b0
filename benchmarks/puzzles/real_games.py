"""Counts the puzzles in real games, and has a deeper search check a sample of the estimated ones.

Each line of the games' file has a board's side, the winner, and the moves from Black on.
"""

import argparse
import json
import os
import random
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

Json = dict[str, Any]

# The visits with which `hex puzzles` looks for the best move, and then at each of two moves.
VISITS = 1536
# The least losses of chance that a review calls an inaccuracy, and a mistake.
INACCURACY, MISTAKE = 0.1, 0.2


def ask(parlor: str, *words: object, text: str = "") -> Json:
    command = [*shlex.split(parlor), "hex", *map(str, words), "--json"]
    answer: Json = json.loads(
        subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout
    )
    return answer


def sgf(line: str) -> str:
    side, _, *moves = line.split()
    return (
        f"(;GM[11]SZ[{side}]"
        + "".join(f";{'BW'[index % 2]}[{move}]" for index, move in enumerate(moves))
        + ")\n"
    )


def check(parlor: str, puzzle: Json, factor: int) -> tuple[float, float, bool]:
    """The loss of the game's move, that of the first good move, and whether the best move is listed."""

    def analyze(*words: object) -> Json:
        return ask(parlor, "analyze", puzzle["link"], "--threads=1", *words)

    best = analyze("--visits", factor * VISITS)["best"]
    played, good = puzzle["played"], puzzle["good_moves"][0]
    moves = sorted({best, played, good})
    compared = analyze("--moves", ",".join(moves), "--visits", factor * VISITS * len(moves))
    losses = {move["move"]: compared["win_chance"] - move["win_chance"] for move in compared["moves"]}
    return losses[played], losses[good], best in puzzle["good_moves"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="the file of games")
    parser.add_argument("parlor", help="the command")
    parser.add_argument("--side", default="13", help="of the board")
    parser.add_argument("--count", type=int, default=100, help="games to draw")
    parser.add_argument("--sample", type=int, default=40, help="estimated puzzles to check")
    parser.add_argument("--factor", type=int, default=20, help="how many times as long the check searches")
    parser.add_argument("--jobs", type=int, default=2, help="games or checks at once")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--save", type=Path, help="a file for the puzzles")
    options = parser.parse_args()

    chance = random.Random(options.seed)
    lines = [line for line in options.games.read_text().splitlines() if line.split()[0] == options.side]
    games = "".join(map(sgf, chance.sample(lines, options.count)))
    found = ask(options.parlor, "puzzles", "-", "--threads", options.jobs, text=games)
    estimated, times = found["estimated_puzzles"], os.times()
    cpu = times.children_user + times.children_system
    counts = f"{len(found['puzzles'])} proved and {len(estimated)} estimated"
    print(f"{found['games']} games: {counts}, in {cpu:.0f} s CPU", flush=True)
    if options.save:
        options.save.write_text(json.dumps(found))

    sample = chance.sample(estimated, min(options.sample, len(estimated)))
    with ThreadPoolExecutor(options.jobs) as pool:
        checks = list(pool.map(lambda puzzle: check(options.parlor, puzzle, options.factor), sample))
    print(f"Of {len(checks)}, after {options.factor} times the search:")
    print(
        f"  the game's move is still a mistake or a blunder: {sum(loss >= MISTAKE for loss, _, _ in checks)}"
    )
    print(f"  it is at least an inaccuracy: {sum(loss >= INACCURACY for loss, _, _ in checks)}")
    print(f"  the first good move is still no inaccuracy: {sum(loss < INACCURACY for _, loss, _ in checks)}")
    print(f"  the best move is among the good ones: {sum(is_listed for _, _, is_listed in checks)}")
    print("  the game's moves lose", *sorted(round(100 * loss) for loss, _, _ in checks))


if __name__ == "__main__":
    main()
