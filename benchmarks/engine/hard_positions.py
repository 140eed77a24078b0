"""How often an engine favours the wrong side in positions of real games that are hard to prove.

`hard_positions.txt` lists the positions. With --find this script looks for more, and adds them there. It goes
back from the end of each game until the solver gives up, and keeps the proofs that took long enough.
"""

import argparse
import shlex
import statistics
import subprocess
import time
from collections.abc import Iterator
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


def listed() -> list[Proved]:
    rows = (line.split() for line in LIST.read_text().splitlines() if not line.startswith("#"))
    return [Proved(int(line), int(moves), winner, int(positions)) for line, moves, winner, positions in rows]


def hard_positions(line: int, game: hex.Game) -> Iterator[Proved]:
    """A quick try at the last position rules out the games that were resigned far from a proof."""
    for moves in range(len(game.moves), 0, -1):
        found = hex.solve(game.after(moves), visits=HARD // 10 if moves == len(game.moves) else TOO_HARD)
        if not found.winner:
            return
        if found.positions > HARD:
            yield Proved(line, moves, found.winner, found.positions)


def find(lines: list[str], minutes: float) -> None:
    """Games on odd lines are left for training."""
    end, last = time.monotonic() + 60 * minutes, max((each.line for each in listed()), default=0)
    for line in range(last + 2, len(lines) + 1, 2):
        found = [*hard_positions(line, game_on(lines[line - 1]))]
        with LIST.open("a") as file:
            file.writelines(" ".join(map(str, each)) + "\n" for each in found)
        if time.monotonic() > end:
            return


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
    print(f"{len(cases)} positions of {len({each.line for each in listed()})} games.\n")
    print("| Engine | Favours the loser in | The loser's mean chance |\n|---|---|---|")
    for engine in options.engines:
        chances = [losers_chance(shlex.split(engine), game, winner) for game, winner in cases]
        print(f"| `{engine}` | {sum(each > 50 for each in chances)} | {statistics.mean(chances):.1f}% |")


if __name__ == "__main__":
    main()
