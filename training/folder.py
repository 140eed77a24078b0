"""What `improve.py` keeps from one call to the next."""

import argparse
import json
from collections.abc import Callable, Mapping
from pathlib import Path

import torch

import files
import network_file
import shape
from device import Device
from learner import Learner
from model import Network
from parlor import hex

# The window holds this share of all positions so far, and at least `--window`.
WINDOW_SHARE = 0.4


class Folder:
    def __init__(self, options: argparse.Namespace, device: Device) -> None:
        self.options, self.path = options, Path(options.folder)
        self.player, self.latest = self.path / "player.safetensors", self.path / "latest.safetensors"
        self._state = self.path / "learner.pt"
        self.is_new = not self._state.exists()
        # `owed` is how many samples of games are still to be trained on.
        self.generation, self.played, self.owed, self.has_overtaken = 0, 0, 0.0, False
        if self.is_new:
            with files.replacing(self.player) as file:
                file.write(bytes(hex.Network(options.start)))
        player = network_file.load(hex.Network(self.player))
        if self.is_new:
            self.learner = Learner(player.reshaped(options.shape), device)
        else:
            learner, counts = torch.load(self._state, device.torch)
            self.generation, self.played, self.owed, self.has_overtaken = counts
            self.learner = Learner.restored(learner, device)
            if options.shape and shape.parse(options.shape) != self.learner.network.tower.specs:
                raise SystemExit(f"{self.path} holds another shape than {options.shape}: use a new folder")
        self.holds_first_network = player.grown(self.learner.network.tower.specs) is not None
        self.students = {name: self._student(name, device) for name in options.students}

    def _student(self, name: str, device: Device) -> Learner:
        state, network = (self.path / f"students/{name}.{kind}" for kind in ("pt", "safetensors"))
        if state.exists():
            return Learner.restored(torch.load(state, device.torch), device)
        start = hex.Network(network if network.exists() else None)
        return Learner(network_file.load(start).reshaped(name), device)

    def rate(self, seconds_left: float) -> float:
        first, last = self.options.rate, self.options.final_rate
        share = max(seconds_left, 0) / (60 * self.options.minutes)
        return float(first if last is None else last + (first - last) * share)

    def save_networks(self, save: Callable[[Network, Path], None]) -> None:
        save(self.learner.average, self.latest)
        if self.has_overtaken:
            with files.replacing(self.player) as file:
                file.write(self.latest.read_bytes())
        for name, student in self.students.items():
            save(student.average, self.path / f"students/{name}.safetensors")

    def end_generation(self, figures: Mapping[str, object]) -> None:
        """Saves the learners, and prints a line with these figures."""
        learners = [self.learner, *self.students.values()]
        if not all(each.isfinite().all() for learner in learners for each in learner.network.parameters()):
            raise SystemExit(f"the training has diverged, so {self._state} is left as it was")
        self.generation += 1
        for name, student in self.students.items():
            with files.replacing(self.path / f"students/{name}.pt") as file:
                torch.save(student.state(), file)
        with files.replacing(self._state) as file:
            counts = self.generation, self.played, self.owed, self.has_overtaken
            torch.save([self.learner.state(), counts], file)
        line = {"generation": self.generation, "played": self.played, "latest plays": self.has_overtaken}
        text = json.dumps({**line, **self.learner.report(), **figures})
        with (self.path / "results.jsonl").open("a") as results:
            print(text, file=results)
        print(text, flush=True)
