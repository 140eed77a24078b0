"""Self-play and training in turns, on all cores."""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import chain, islice

import batches
import losses
import network_file
import play
import store
from device import Device
from folder import WINDOW_SHARE, Folder
from parlor import hex

HELD_OUT_BATCHES = 16


class Loop:
    def __init__(self, options: argparse.Namespace, device: Device) -> None:
        self.options, self.device, self.folder = options, device, Folder(options, device)
        self.samples = {name: store.load(self.folder.path / name) for name in batches.SOURCES}
        if self.folder.is_new:
            self.folder.owed = options.reuse * sum(map(len, self.samples["games"]))
        self.games = play.Games(
            play.shares(options.sizes), options.visits, play.openings(options.folder), device.threads
        )

    def run(self) -> None:
        folder, seconds = self.folder, 60 * self.options.minutes
        end = time.monotonic() + seconds
        turn = min(self.options.turn, seconds / play.FEWEST_TURNS)
        with ThreadPoolExecutor(self.device.threads) as writers:
            writes = []
            while True:
                while folder.owed <= 0:
                    for name, parts in self.games.play(hex.Network(folder.player), turn).items():
                        writes += [writers.submit(store.save, part, folder.path / name) for part in parts]
                        self.samples[name] += parts
                        folder.owed += self.options.reuse * sum(map(len, parts)) * (name == "games")
                self.learn(end, turn)
                # Games that would not be learned from are not played.
                if time.monotonic() > end - (1.5 * turn if folder.owed <= 0 else 0):
                    break
            for write in writes:
                write.result()

    def window(self) -> dict[str, list[hex.Samples]]:
        recent = {
            name: store.newest(parts, max(self.options.window, WINDOW_SHARE * sum(map(len, parts))))
            for name, parts in self.samples.items()
        }
        return recent | {"teacher": self.samples["teacher"]}

    def learn(self, end: float, turn: float) -> None:
        """Trains on what is owed, for at most four turns of play, and saves all."""
        folder, learner, window, start = self.folder, self.folder.learner, self.window(), time.monotonic()
        with closing(batches.steps(window, self.device, learner.steps)) as steps:
            for step in steps:
                learner.step(step, folder.rate(end - time.monotonic()))
                folder.owed = max(folder.owed - batches.SOURCES["games"] * self.device.positions_a_batch, 0)
                if folder.owed <= 0 or time.monotonic() > min(end, start + 4 * turn):
                    break

        held_out = batches.held_out(window, self.device, HELD_OUT_BATCHES)
        figures = {
            name: losses.evaluate(learner.average, each, self.device) for name, each in held_out.items()
        }
        if not folder.has_overtaken:
            first = network_file.load(hex.Network(folder.player))
            figures["first network"] = losses.evaluate(first, held_out["games"], self.device)
            # A loss on a handful of held-out games says nothing.
            enough = min(
                self.options.window, store.HELD_OUT * HELD_OUT_BATCHES * self.device.positions_a_batch
            )
            is_better = figures["games"]["total"] < figures["first network"]["total"]
            folder.has_overtaken = is_better and sum(map(len, window["games"])) >= enough
        mixed = [*islice(chain.from_iterable(zip(*held_out.values(), strict=True)), HELD_OUT_BATCHES)]
        folder.save_networks(lambda network, path: network_file.save(network, mixed, path))
        folder.played = sum(map(len, self.samples["games"]))
        folder.end_generation(figures)
