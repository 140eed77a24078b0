"""Trains a small network to give a large one's answers, for --minutes and on the cores.

The student plays itself, and the large network judges some of the positions that those searches visit. The
student is written to --out every few minutes, so a run that is stopped can go on with --start.
"""

import argparse
import json
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray

import batches
import device as devices
import distillation
import losses
import model
import network_file
import offshoots
import play
import store
import train
from learner import Learner
from parlor import _native, hex

# The batches of a step by their source.
MIX = {"games": 7, "teacher": 1}
# Each round of a board's games is one call from Rust, so there are many of them.
GAMES_A_THREAD = 48
ROLLOUT_SHARE = 0.06
# Successive leaves of a game are much alike, so only this share of them is kept.
KEPT = 0.125
# The positions of openings with wasted moves for each leaf of 13x13, and the most moves in such an opening.
WASTEFUL_SHARE = 0.3
WASTEFUL_MOVES = 8
# The factors on the policy's logits for a sound move, a random one and a wasted one, and their shares.
MANNERS = {1.4: 0.65, 0: 0.1, -0.5: 0.25}
# Training waits until the window is this full.
LEAST_FILL = 0.25
HELD_OUT_BATCHES = 64
# The seconds between two saves. Saving and measuring after every turn would take a fifth of the time.
SAVE_EVERY = 180


def lessons(large: hex.Network, boards: NDArray[np.int8], random: np.random.Generator) -> hex.Samples:
    """The mean of the answers for each board and for its half turn, which has less of the network's error."""
    straight, turned = (
        map(torch.from_numpy, _native.outputs(large, each)) for each in (boards, boards[:, ::-1, ::-1])
    )
    logits, value, move_value = (
        (one + (other.flip(1) if other.dim() > 1 else other)) / 2
        for one, other in zip(straight, turned, strict=True)
    )
    policy = logits.masked_fill(torch.from_numpy(boards != 0).flatten(1), losses.ILLEGAL).softmax(1)
    targets = distillation.targets(policy, value, value[:, None] + offshoots.advantages(policy, move_value))
    return hex.Samples(
        boards=boards,
        move_number=np.count_nonzero(boards, (1, 2)).astype(np.int16),
        opening=random.integers(1 << 32, size=len(boards), dtype=np.uint32),
        **{
            name: (each.view(boards.shape) if each.dim() > 1 else each).numpy()
            for name, each in targets.items()
        },
    )


def leaves(
    games: play.Games, student: hex.Network, seconds: float, random: np.random.Generator
) -> list[NDArray[np.int8]]:
    """Some of the boards that the student is asked about in so long, by their shape."""
    kept = defaultdict(list)

    def evaluate(boards: NDArray[np.int8]) -> tuple[ArrayLike, ArrayLike, ArrayLike]:
        kept[boards.shape[1:]].append(boards[random.random(len(boards)) < KEPT])
        return _native.outputs(student, boards)

    games.play(evaluate, seconds)
    return [boards for boards in map(np.concatenate, kept.values()) if len(boards)]


def wasteful_openings(
    student: hex.Network, shape: tuple[int, ...], count: int, random: np.random.Generator
) -> Iterator[NDArray[np.int8]]:
    """The boards after each move of so many openings. Searches hardly ever see a move that does nothing."""
    boards = np.zeros((count, *shape), np.int8)
    for _ in range(min(WASTEFUL_MOVES, boards[0].size // 2)):
        logits = np.asarray(_native.outputs(student, boards)[0])
        factors = random.choice([*MANNERS], (count, 1), p=[*MANNERS.values()])
        cells = boards.reshape(count, -1).copy()
        merits = np.where(cells == 0, factors * logits + random.gumbel(size=logits.shape), -np.inf)
        cells[np.arange(count), merits.argmax(1)] = 1
        boards = np.ascontiguousarray(-cells.reshape(boards.shape).transpose(0, 2, 1))
        yield boards


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("large", type=hex.Network, help="the network to copy")
    add("--out", type=Path, required=True, help="the network file to write")
    add("--minutes", type=float, required=True, help="how long to go on")
    add("--folder", type=Path, help="one with the teacher/ and openings/ of katahex.py")
    add(
        "--start",
        type=hex.Network,
        nargs="+",
        default=[hex.Network()],
        help="the student, or several whose weights are averaged [default: the embedded network]",
    )
    add("--sizes", nargs="+", help="play on these boards alone, like 9 or 6x5 [default: from 3x4 to 19x19]")
    add("--visits", type=int, default=12, help="visits of a full search; fewer give more varied games")
    add("--reuse", type=float, default=2, help="how often each position is trained on")
    add("--window", type=int, default=300_000, help="how many of the newest positions to draw from")
    add("--turn", type=float, default=10, help="the seconds of play between two turns of training")
    add("--rate", type=float, default=0.15, help="a factor on the learning rates, which falls evenly to 0")
    devices.add_arguments(parser)
    options = parser.parse_args()

    device, student, random = devices.choose(options), options.start[0], np.random.default_rng()
    start = model.mean([network_file.load(each) for each in options.start])
    learner, seconds = Learner(start, device), 60 * options.minutes
    end, next_save, owed = time.monotonic() + seconds, 0.0, 0.0
    samples = {"games": [], "teacher": store.load(options.folder / "teacher") if options.folder else []}
    openings = play.openings(options.folder) if options.folder else {}
    games = play.Games(
        play.shares(options.sizes), options.visits, openings, device.threads, GAMES_A_THREAD, ROLLOUT_SHARE
    )
    is_over = False
    while not is_over:
        asked = leaves(games, student, options.turn, random)
        for boards in asked.copy():
            if count := int(WASTEFUL_SHARE * boards.size / 13**2 / WASTEFUL_MOVES):
                asked += wasteful_openings(student, boards.shape[1:], count, random)
        new = store.by_shape(store.compact(lessons(options.large, boards, random)) for boards in asked)
        samples["games"] = store.newest(samples["games"] + new, options.window)
        if sum(map(len, samples["games"])) < LEAST_FILL * options.window:
            continue
        owed += options.reuse * sum(map(len, new))
        due, owed = divmod(owed, MIX["games"] * device.positions_a_batch)
        with closing(batches.steps(samples, device, learner.steps, MIX)) as steps:
            for step in islice(steps, int(due)):
                learner.step(step, options.rate * max(end - time.monotonic(), 0) / seconds)
        is_over = time.monotonic() >= end and learner.steps > 0
        if time.monotonic() < next_save and not is_over:
            continue
        next_save = time.monotonic() + SAVE_EVERY
        train.save(learner.average, samples, device, options.out)
        student = hex.Network(options.out)
        held_out = batches.held_out(samples, device, HELD_OUT_BATCHES)["games"]
        print(json.dumps(learner.report() | losses.evaluate(learner.average, held_out, device)), flush=True)


if __name__ == "__main__":
    main()
