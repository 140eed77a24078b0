"""Proves endings and trains the solver's guide on the cost of those proofs, round after round.

A new guide is kept if it needs fewer positions on endings that it has not learned from, and then the next
round takes harder ones. A second call goes on where the first one stopped. The folder holds:

    proofs/            the samples
    guide.safetensors  the best guide so far
    rounds.jsonl       one line for each round
"""

import argparse
import json
import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

import device as devices
import files
import network_file
import store
import train
from device import Device
from embed import NETWORKS
from parlor import _native, hex
from parlor.hex import Samples

Board = NDArray[np.int8]

# Larger boards are slow to prove, and teach the same tactics.
MOST_CELLS = 169
OWN_SIDES = (8, 8, 9, 9, 9, 9, 10, 11)
# The powers to which a side of an own game may raise the policy.
SHARPNESSES = (0.5, 1, 2)
# The share of people's games, if there are any. Their positions take about twice as long.
PEOPLE = 0.25
# The guide is to learn tactics, and not the answers to openings.
FEWEST_MOVES = 4
# The factor on the positions that a proof may search, after a round that has gained.
GROWTH = 1.5
# The shares of a round's time for new proofs, and for finding the endings on which two guides are compared.
PROVING, TESTING = 0.6, 0.15
# Those endings are so many times as easy as the ones for training.
TEST_EASE = 10


def own_game() -> hex.Game:
    """The player's bare policy against itself. A side may be careless, as a loser in a proof is."""
    game = hex.Game(random.choice(OWN_SIDES))
    game.play(random.choice(game.legal_moves()))
    sharpness = {color: random.choice(SHARPNESSES) for color in ("black", "white")}
    while game.winner is None:
        (policy,), _ = hex.evaluate([game])
        (cell,) = random.choices(range(policy.size), [*policy.flatten() ** sharpness[game.to_move]])
        game.play(f"{ascii_lowercase[cell % game.columns]}{cell // game.columns + 1}")
    return game


def backwards(game: hex.Game) -> Iterator[Board]:
    """Every third position from the end, as its mover sees it."""
    for moves in range(len(game.moves) - 1, FEWEST_MOVES - 1, -3):
        position = game.after(moves)
        yield position.board() if position.to_move == "black" else -position.board().T


class Prover:
    def __init__(self, guide: hex.Network, visits: int, device: Device) -> None:
        self.guide, self.visits, self.threads = guide, visits, device.threads

    def prove(self, board: Board, seed: int) -> tuple[list[Samples], int]:
        """What the proof teaches, and the positions that it took."""
        parts, work = _native.proof_samples(board[None], self.guide, self.visits, seed)
        return [store.compact(Samples(**arrays)) for arrays in parts], work

    def endings(self, people: list[hex.Game], seconds: float) -> tuple[list[Samples], list[Board]]:
        """Takes new games and the `people`'s. Returns the samples, and each game's hardest position."""
        end = time.monotonic() + seconds

        def work(_: int) -> list[tuple[list[Samples], Board]]:
            found: list[tuple[list[Samples], Board]] = []
            while not found or time.monotonic() < end:
                samples = []
                game = random.choice(people) if people and random.random() < PEOPLE else own_game()
                # Going back from the end finds the positions that are just within reach.
                for board in backwards(game):
                    parts, positions = self.prove(board, random.getrandbits(64))
                    samples += parts
                    if positions > self.visits / 3:
                        break
                found.append((samples, board))
            return found

        with ThreadPoolExecutor(self.threads) as pool:
            found = [*chain.from_iterable(pool.map(work, range(self.threads)))]
        return [part for samples, _ in found for part in samples], [board for _, board in found]

    def cost(self, boards: list[Board]) -> float:
        """The geometric mean of the positions that the proofs take."""
        with ThreadPoolExecutor(self.threads) as pool:
            works = [work for _, work in pool.map(self.prove, boards, range(len(boards)))]
        return float(np.exp(np.mean(np.log(np.maximum(works, 1)))))


def run(options: argparse.Namespace, device: Device) -> None:
    folder, end = options.folder, time.monotonic() + 60 * options.minutes
    people = [
        game
        for game in (hex.read(options.people, lines="many-games") if options.people else [])
        if len(game.moves) > FEWEST_MOVES and game.columns * game.rows <= MOST_CELLS
    ]
    learned, held_out = [game for index, game in enumerate(people) if index % 10], people[::10]

    best, trial, log = (folder / name for name in ("guide.safetensors", "trial.safetensors", "rounds.jsonl"))
    if not best.exists():
        with files.replacing(best) as file:
            file.write(bytes(hex.Network(options.start)))
    rounds = [json.loads(line) for line in log.read_text().splitlines()] if log.exists() else []
    while True:
        seconds = min(60 * options.round, max(end - time.monotonic(), 0))
        visits = round(options.visits * GROWTH ** sum(each["kept"] for each in rounds))
        prover = Prover(hex.Network(best), visits, device)
        found, _ = prover.endings(learned, PROVING * seconds)
        for part in store.by_shape(found):
            store.save(part, folder / "proofs")

        samples, new = {"games": store.by_shape(store.load(folder / "proofs"))}, sum(map(len, found))
        learner = train.fit(
            network_file.load(prover.guide), samples, options.reuse * new, options.rate, device
        )
        train.save(learner.network, samples, device, trial)

        # The work of one proof is largely luck, so many small ones say more than a few large ones.
        _, tests = Prover(prover.guide, visits // TEST_EASE + 1, device).endings(
            held_out, TESTING * seconds / 3
        )
        before, after = (Prover(hex.Network(path), visits, device).cost(tests) for path in (best, trial))
        if after < before:
            trial.replace(best)
        rounds.append(
            {"visits": visits, "samples": new, "tests": len(tests)}
            | {"positions before": round(before), "positions after": round(after), "kept": after < before}
        )
        with log.open("a") as results:
            print(json.dumps(rounds[-1]), file=results)
        print(json.dumps(rounds[-1]), flush=True)
        if time.monotonic() >= end - 15 * options.round:
            return


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("folder", type=Path, help="where samples and guides are kept")
    add("--minutes", type=float, required=True, help="how long to go on")
    add("--people", type=Path, help="a file of people's games, one on each line")
    add("--start", type=Path, default=NETWORKS / "guide.safetensors", help="[default: the embedded guide]")
    add("--round", type=float, default=20, help="the minutes of a round, roughly")
    add("--visits", type=int, default=10_000, help="the positions that one proof may search at first")
    add("--reuse", type=float, default=4, help="how many samples are trained on for each new one")
    add("--rate", type=float, default=0.3, help="a factor on the learning rates")
    devices.add_arguments(parser)
    options = parser.parse_args()
    try:
        run(options, devices.choose(options))
    except KeyboardInterrupt:
        raise SystemExit("stopped; the same command goes on from the last round") from None


if __name__ == "__main__":
    main()
