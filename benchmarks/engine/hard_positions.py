"""How often an engine favours the wrong side in positions of real games that are hard to prove.

`hard_positions.txt` lists the positions. With --find this script looks for more, and adds them there. It goes
back from the end of each game, and keeps the first position whose proof takes long enough.
"""

import argparse
import os
import shlex
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from parlor import hex

LIST = Path(__file__).with_suffix(".txt")
# The solver's positions, from an empty table: more than the first is hard, and at the second it gives up.
HARD, TOO_HARD = 100_000, 500_000


class Proved(NamedTuple):
    line: int
    moves: int
    winner: str
    positions: int


def game_on(line: str) -> hex.Game:
    side, _, *moves = line.split()
    return hex.Game(int(side), moves)


def rows() -> list[list[str]]:
    return [line.split() for line in LIST.read_text().splitlines() if not line.startswith("#")]


def listed() -> list[Proved]:
    found = (row for row in rows() if len(row) > 1)
    return [Proved(int(line), int(moves), winner, int(positions)) for line, moves, winner, positions in found]


def hard_position(line: int, game: hex.Game) -> Proved | None:
    """A quick try at the last position rules out the games that were resigned far from a proof."""
    for moves in range(len(game.moves), 0, -1):
        visits = HARD // 10 if moves == len(game.moves) else TOO_HARD
        found = hex.solve(game.after(moves), visits=visits, threads=1)
        if not found.winner:
            break
        if found.positions > HARD:
            return Proved(line, moves, found.winner, found.positions)
    return None


def find(lines: list[str], minutes: float) -> None:
    """Goes on through the games on even lines."""
    end, last = time.monotonic() + 60 * minutes, max((int(row[0]) for row in rows()), default=0)

    def search(line: int) -> tuple[object, ...]:
        return () if time.monotonic() > end else hard_position(line, game_on(lines[line - 1])) or (line,)

    with ThreadPoolExecutor(os.cpu_count()) as threads:
        for row in takewhile(bool, threads.map(search, range(last + 2, len(lines) + 1, 2))):
            with LIST.open("a") as file:
                print(*row, file=file)


def losers_chance(engine: list[str], game: hex.Game, winner: str) -> float:
    """In percent, by a new process, so that nothing is known from another position of the game."""
    setup = [f"boardsize {game.rows}", f"play-game {' '.join(game.moves)}", "param_game allow_swap 0"]
    done = subprocess.check_output(engine, input="\n".join([*setup, "parlor-analyze", ""]), text=True)
    answers = done.strip().split("\n\n")
    if refusals := [answer for answer in answers if not answer.startswith("=")]:
        raise SystemExit(f"the engine answered: {refusals[0]}")
    chance = float(answers[-1].split()[2].lstrip("<>"))
    return 100 - chance if game.to_move == winner else chance


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("games", type=Path, help="Little Golem's games, as lines of SIDE WINNER MOVES")
    add("engines", nargs="*", help='like "parlor hex htp --visits 1000 --threads 1"')
    add("--find", type=float, metavar="MINUTES", help="first look for more positions, for about so long")
    options = parser.parse_args()

    lines = options.games.read_text().splitlines()
    if options.find:
        find(lines, options.find)
    cases = [(game_on(lines[each.line - 1]).after(each.moves), each.winner) for each in listed()]
    print(f"{len(cases)} positions, each of another game.\n")
    print("| Engine | Favours the loser in | The loser's mean chance |\n|---|---|---|")
    for engine in options.engines:
        chances = [losers_chance(shlex.split(engine), game, winner) for game, winner in cases]
        print(f"| `{engine}` | {sum(each > 50 for each in chances)} | {statistics.mean(chances):.1f}% |")


if __name__ == "__main__":
    main()
