"""Plays and trains in turns for --minutes, on all cores and on a GPU if there is one.

Everything lives in one folder, and a second call goes on where the first one stopped:

    games/, rollouts/    samples of self-play; files from other machines may be copied in between two calls
    teacher/, openings/  optional: opinions to learn from, and games to start in; see katahex.py
    latest.safetensors   the average of the newest weights
    player.safetensors   the network that plays: the first one, until the latest has overtaken it
    learner.pt           the trainer's whole state
    results.jsonl        one line for each generation
"""

import argparse
import json
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import chain, islice
from pathlib import Path

import torch

import batches
import device as devices
import files
import losses
import network_file
import play
import shape
import store
from device import Device
from learner import Learner
from parlor import hex

# The window holds this share of all positions so far, and at least `--window`.
WINDOW_SHARE = 0.4
HELD_OUT_BATCHES = 16
# A short run has at least this many turns of play.
FEWEST_TURNS = 12


def read_openings(folder: Path) -> dict[str, list[hex.Game]]:
    """By the name of their size."""
    openings = defaultdict(list)
    for game in chain.from_iterable(hex.read(path, lines="many-games") for path in sorted(folder.glob("*"))):
        openings[str(game.rows) if game.rows == game.columns else f"{game.columns}x{game.rows}"].append(game)
    return openings


class Loop:
    def __init__(self, options: argparse.Namespace, device: Device) -> None:
        self.options, self.device, self.folder = options, device, Path(options.folder)
        self.player, self.state = self.folder / "player.safetensors", self.folder / "learner.pt"
        # `owed` is how many samples of games are still to be trained on.
        self.generation, self.owed, self.has_overtaken = 0, 0.0, False
        if self.state.exists():
            learner, (self.generation, self.owed, self.has_overtaken) = torch.load(self.state, device.torch)
            self.learner = Learner.restored(learner, device)
            if options.shape and shape.parse(options.shape) != self.learner.network.tower.specs:
                raise SystemExit(f"{self.folder} holds another shape than {options.shape}: use a new folder")
        else:
            start = hex.Network(options.start)
            self.learner = Learner(network_file.load(start).reshaped(options.shape), device)
            with files.replacing(self.player) as file:
                file.write(bytes(start))
        self.samples = {name: store.load(self.folder / name) for name in batches.SOURCES}
        if not self.state.exists():
            self.owed = options.reuse * sum(map(len, self.samples["games"]))
        shares = dict.fromkeys(options.sizes, play.MAIN_SHARE) if options.sizes else play.SHARES
        self.games = play.Games(shares, options.visits, read_openings(self.folder / "openings"), device)

    def run(self) -> None:
        seconds = 60 * self.options.minutes
        end = time.monotonic() + seconds
        turn = min(self.options.turn, seconds / FEWEST_TURNS)
        with ThreadPoolExecutor(self.device.threads) as writers:
            writes = []
            while True:
                while self.owed <= 0:
                    evaluate = play.evaluator(hex.Network(self.player), self.device)
                    for name, parts in self.games.play(evaluate, turn).items():
                        writes += [writers.submit(store.save, part, self.folder / name) for part in parts]
                        self.samples[name] += parts
                        self.owed += self.options.reuse * sum(map(len, parts)) * (name == "games")
                self.learn(end, seconds, turn)
                # Games that would not be learned from are not played.
                if time.monotonic() > end - (1.5 * turn if self.owed <= 0 else 0):
                    break
            for write in writes:
                write.result()

    def window(self) -> dict[str, list[hex.Samples]]:
        recent = {
            name: store.newest(parts, max(self.options.window, WINDOW_SHARE * sum(map(len, parts))))
            for name, parts in self.samples.items()
        }
        return recent | {"teacher": self.samples["teacher"]}

    def learn(self, end: float, seconds: float, turn: float) -> None:
        """Trains on what is owed, for at most four turns of play, and saves all."""
        options, window, start = self.options, self.window(), time.monotonic()
        final_rate = options.rate if options.final_rate is None else options.final_rate
        with closing(batches.steps(window, self.device, self.learner.steps)) as steps:
            for step in steps:
                left = max(end - time.monotonic(), 0)
                self.learner.step(step, final_rate + (options.rate - final_rate) * left / seconds)
                self.owed = max(self.owed - batches.SOURCES["games"] * self.device.positions_a_batch, 0)
                if self.owed <= 0 or time.monotonic() > min(end, start + 4 * turn):
                    break

        held_out = batches.held_out(window, self.device, HELD_OUT_BATCHES)
        latest = self.folder / "latest.safetensors"
        mixed = chain.from_iterable(zip(*held_out.values(), strict=True))
        network_file.save(self.learner.average, [*islice(mixed, HELD_OUT_BATCHES)], latest)
        figures = {
            name: losses.evaluate(self.learner.average, each, self.device) for name, each in held_out.items()
        }
        if not self.has_overtaken:
            first = network_file.load(hex.Network(self.player)).to(self.device.torch)
            figures["first network"] = losses.evaluate(first, held_out["games"], self.device)
            # A loss on a handful of held-out games says nothing.
            enough = min(options.window, store.HELD_OUT * HELD_OUT_BATCHES * self.device.positions_a_batch)
            is_better = figures["games"]["total"] < figures["first network"]["total"]
            self.has_overtaken = is_better and sum(map(len, window["games"])) >= enough
        if self.has_overtaken:
            with files.replacing(self.player) as file:
                file.write(latest.read_bytes())

        self.generation += 1
        with files.replacing(self.state) as file:
            torch.save([self.learner.state(), (self.generation, self.owed, self.has_overtaken)], file)
        line = {"generation": self.generation, "played": sum(map(len, self.samples["games"]))}
        text = json.dumps(line | self.learner.report() | {"latest plays": self.has_overtaken} | figures)
        with (self.folder / "results.jsonl").open("a") as results:
            print(text, file=results)
        print(text, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("folder", type=Path, help="where samples and networks are kept")
    add("--minutes", type=float, required=True, help="how long to go on")
    add("--start", type=Path, help="the first network of a new folder [default: the embedded one]")
    add("--shape", help=f"the shape that a new folder trains [default: the first network's]. {shape.NAMES}")
    add("--sizes", nargs="+", help="play on these boards alone, like 9 or 6x5 [default: from 3x4 to 19x19]")
    add("--visits", type=int, default=96, help="visits of a full search in self-play")
    add("--turn", type=float, default=120, help="the most seconds of play between two turns of training")
    add("--reuse", type=float, default=4, help="how often each position is trained on")
    add("--window", type=int, default=500_000, help="the fewest of the newest positions to draw from")
    add("--rate", type=float, default=0.3, help="a factor on the learning rates; 1 suits a new network")
    add("--final-rate", type=float, help="go evenly to this factor by the end of --minutes")
    devices.add_arguments(parser)
    options = parser.parse_args()
    try:
        Loop(options, devices.choose(options)).run()
    except KeyboardInterrupt:
        raise SystemExit("stopped; the same command goes on from the last generation") from None


if __name__ == "__main__":
    main()
