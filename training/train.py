"""Trains a network on files of games, for a given amount of CPU time."""

import argparse
import json
import time
from contextlib import closing
from pathlib import Path

import torch

import network_file
import sources
from learner import BATCHES_A_STEP, Learner, prepare
from model import PLANES, Network, Shape


def start(options: argparse.Namespace) -> Network:
    if options.start is None:
        return Network(Shape(options.blocks or 6, options.channels or 32, options.planes or PLANES))
    network = network_file.load(options.start)
    old = network.shape
    return network.grown(
        Shape(options.blocks or old.blocks, options.channels or old.channels, options.planes or old.planes)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="+", type=Path, help="files of games")
    parser.add_argument("--teacher", type=Path, action="append", default=[], help="a file of opinions")
    parser.add_argument("--rollouts", type=Path, nargs="+", default=[], help="files of rollouts")
    parser.add_argument("--out", type=Path, required=True, help="the network file to write")
    parser.add_argument("--start", type=Path, help="a network file to go on from, or to grow")
    parser.add_argument("--blocks", type=int, help="residual blocks [default: as at the start, or 6]")
    parser.add_argument(
        "--channels", type=int, choices=range(32, 257, 32), help="[default: as at the start, or 32]"
    )
    parser.add_argument("--planes", type=int, choices=[24, PLANES], help="[default: as at the start, or all]")
    parser.add_argument("--minutes", type=float, default=40, help="CPU time to train for")
    parser.add_argument("--rate", type=float, default=1, help="a factor on the learning rates")
    parser.add_argument("--threads", type=int, default=1, choices=range(1, BATCHES_A_STEP + 1))
    parser.add_argument("--lab", type=Path, default=Path("target/release/hex-lab"))
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    prepare(options.lab)
    torch.manual_seed(options.seed)
    learner = Learner(start(options), options.threads)
    with (
        sources.shuffled(options.lab, options.games, options.seed) as games,
        sources.shuffled(options.lab, options.teacher, options.seed) as teacher,
        sources.shuffled(options.lab, options.rollouts, options.seed) as rollouts,
        closing(sources.steps(games, teacher, rollouts)) as steps,
    ):
        begun = time.process_time()
        while (spent := (time.process_time() - begun) / (60 * options.minutes)) < 1:
            learner.step(next(steps), options.rate * min(1, 2 * (1 - spent)))

    held_out = {
        "games": sources.held_out(options.lab, options.games),
        "teacher": sources.held_out(options.lab, options.teacher),
        "rollouts": sources.held_out(options.lab, options.rollouts),
    }
    print(json.dumps({**learner.report(), **network_file.save(learner.network, held_out, options.out)}))


if __name__ == "__main__":
    main()
