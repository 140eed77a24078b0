"""Actors and trainees, each in a thread of its own. The actors wait when a trainee falls behind."""

import argparse
import sys
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from itertools import count
from math import inf
from threading import Event, Lock

import numpy as np
import torch

import play
import store
import train
from device import Device, prepare_thread
from folder import WINDOW_SHARE, Folder
from gpu.actor import Actor, area_of
from gpu.replay import BYTES_A_SAMPLE, CELLS_A_SAMPLE, Replay
from gpu.trainee import Trainee, evaluate
from parlor import hex

# While the GPU answers some actors, the cores advance the others.
ACTORS = 5
# The cells of an actor's games and of a trainee's batch, by the kind of device.
ACTOR_CELLS, BATCH_CELLS = {"cuda": 128_000, "cpu": 200}, {"cuda": 180_000, "cpu": 1000}
# The parts of a batch. The last source makes up for a missing teacher.
PLAYER_MIX, STUDENT_MIX = {"rollouts": 1, "teacher": 5, "games": 26}, {"teacher": 1, "leaves": 9}
# The rings' shares of the free memory.
MEMORY = {"games": 0.37, "rollouts": 0.02, "leaves": 0.25}
CPU_MEMORY = 1 << 29
# Successive leaves of a game are much alike, so only every so many are kept.
LEAF_STRIDE = 8
# The rounds after which an actor hands in its finished games.
ROUNDS_A_DELIVERY = 256
# Samples are added in parts of at most so many.
LARGEST_PART = 20_000
# The batches that a trainee may owe.
MOST_OWED = 200
PAUSE = 0.002


def _counts(mix: Mapping[str, int], batch: float, has_teacher: bool) -> dict[str, int]:
    shares = {
        name: share / sum(mix.values()) for name, share in mix.items() if has_teacher or name != "teacher"
    }
    counts = {name: max(round(batch * share), 1) for name, share in shares.items()}
    *_, last = counts
    return counts | {last: counts[last] + round(batch * (1 - sum(shares.values())))}


class Loop:
    def __init__(self, options: argparse.Namespace, device: Device) -> None:
        self.end = time.monotonic() + 60 * options.minutes
        self.options, self.device, self.folder = options, device, Folder(options, device)
        if not (self.folder.has_overtaken or self.folder.holds_first_network):
            raise SystemExit("this shape cannot hold the first network: train it as a student first")
        self.folder.has_overtaken, kind = True, device.torch.type
        self.teacher = store.load(options.folder / "teacher")
        memory = torch.cuda.mem_get_info()[0] if kind == "cuda" else CPU_MEMORY
        sizes = {name: int(share * memory / BYTES_A_SAMPLE) for name, share in MEMORY.items()}
        room = sum(max(len(part), part.boards.size // CELLS_A_SAMPLE + 1) for part in self.teacher)
        self.replay = Replay(sizes | {"teacher": room + 1}, device.torch)

        shares, player = play.shares(options.sizes), self.folder.learner
        cells, has_teacher = BATCH_CELLS[kind], bool(self.teacher)
        # Most samples have the boards of self-play, and a twentieth of the cells is spare.
        self.batch = (
            0.95 * cells * sum(share / area_of(size) for size, share in shares.items()) / sum(shares.values())
        )
        counts = _counts(PLAYER_MIX, self.batch, has_teacher)
        # A player that has students is not meant for the engine, and need not be sparse.
        self.player = Trainee(player, self.replay, counts, cells, is_pressed=not options.students)
        counts = _counts(STUDENT_MIX, self.batch, has_teacher)
        self.students = {
            name: Trainee(learner, self.replay, counts, cells, is_pressed=True)
            for name, learner in self.folder.students.items()
        }
        self.trainees, openings = [self.player, *self.students.values()], play.openings(options.folder)
        self.actors = [
            Actor(player.average, shares, ACTOR_CELLS[kind], options.visits, openings) for _ in range(ACTORS)
        ]
        self.is_loaded, self.is_over, self.lock = Event(), Event(), Lock()
        self.deliveries = deque[dict[str, list[hex.Samples]]]()
        self.unsaved: dict[str, list[hex.Samples]] = {"games": [], "rollouts": []}
        self.evaluations, self.positions, self.newest = 0, 0, list[hex.Samples]()

    def run(self) -> None:
        # A thread that has waited for the GPU should not wait long for Python too.
        sys.setswitchinterval(0.0005)
        turn = min(self.options.turn, 60 * self.options.minutes / play.FEWEST_TURNS)
        with ThreadPoolExecutor(ACTORS + len(self.trainees) + 1, initializer=prepare_thread) as threads:
            runs = [threads.submit(self._act, actor) for actor in self.actors] + [threads.submit(self._feed)]
            runs += [threads.submit(self._learn, trainee) for trainee in self.trainees]
            try:
                # However short the run, it learns something.
                steps = self.player.learner.steps if self.options.reuse else -1
                while (left := self.end - time.monotonic()) > 0 or self.player.learner.steps == steps:
                    if wait(runs, turn if left <= 0 else min(turn, left), FIRST_EXCEPTION).done:
                        break
                    if time.monotonic() < self.end:
                        self._report()
            finally:
                self.is_over.set()
            for run in runs:
                run.result()
        self._receive()
        self._report()
        samples = {"games": self.newest, "teacher": self.teacher}
        self.folder.save_networks(lambda network, path: train.save(network, samples, self.device, path))

    def _repeat(self, is_due: Callable[[], object], work: Callable[[], object]) -> None:
        while not self.is_over.is_set():
            if is_due():
                work()
            else:
                time.sleep(PAUSE)

    def _act(self, actor: Actor) -> None:
        rounds = count(1)

        def play_round() -> None:
            actor.advance()
            number = next(rounds)
            if self.students and number % LEAF_STRIDE == 0:
                self.replay.add("leaves", actor.leaves())
            if number % ROUNDS_A_DELIVERY == 0:
                self.deliveries.append(actor.take_samples())
            with self.lock:
                self.evaluations += actor.games
                for student in self.students.values():
                    student.owed += self.options.distil * actor.games * self._is_ready()

        self._repeat(
            lambda: all(trainee.owed < MOST_OWED * self.batch for trainee in self.trainees), play_round
        )
        self.deliveries.append(actor.take_samples())

    def _is_ready(self) -> bool:
        """The first games to end are short ones on small boards, and too few to learn from."""
        return self.is_loaded.is_set() and self.positions >= min(self.options.window / 5, 100 * self.batch)

    def _learn(self, trainee: Trainee) -> None:
        def step() -> None:
            trainee.step(self.folder.rate(self.end - time.monotonic()))
            with self.lock:
                trainee.owed -= [*trainee.counts.values()][-1]

        self._repeat(lambda: trainee.owed > 0, step)

    def _add(self, source: str, parts: Sequence[hex.Samples]) -> None:
        # A sample is as old on average as in the window of a processor.
        lifetime = (
            max(self.options.window, WINDOW_SHARE * self.folder.played) / 2 if source == "games" else inf
        )
        most = max(min(LARGEST_PART, self.replay.rings[source].size // 2), 1)
        if 0 < sum(map(len, parts)) <= most:
            self.replay.add_samples(source, parts, lifetime)
        else:
            for part in parts:
                for first in range(0, len(part), most):
                    self.replay.add_samples(
                        source, [store.select(part, slice(first, first + most))], lifetime
                    )
        if source == "games" and parts:
            self.positions += sum(map(len, parts))
            self.newest = store.newest([*self.newest, *parts], LARGEST_PART)

    def _feed(self) -> None:
        self._add("teacher", self.teacher)
        for source in self.unsaved:
            most = min(
                max(self.options.window, WINDOW_SHARE * self.folder.played), self.replay.rings[source].size
            )
            self._add(source, store.load(self.options.folder / source, most))
        self.is_loaded.set()
        self._repeat(lambda: self.deliveries, self._receive)

    def _receive(self) -> None:
        while self.deliveries:
            for source, parts in self.deliveries.popleft().items():
                self._add(source, parts)
                with self.lock:
                    self.unsaved[source] += parts
                    new = sum(map(len, parts)) * (source == "games")
                    self.folder.played += new
                    self.player.owed += self.options.reuse * new * self._is_ready()

    def _report(self) -> None:
        with self.lock:
            unsaved, self.unsaved = self.unsaved, {source: [] for source in self.unsaved}
        for source, parts in unsaved.items():
            # Compressing them would take a quarter of the cores.
            for part in store.by_shape(parts):
                store.save(part, self.options.folder / source, np.savez)

        def losses(trainee: Trainee, *sources: str) -> dict[str, object]:
            network, count = trainee.learner.average, round(self.batch)
            return {
                source: evaluate(network, self.replay, source, count, held_out=source != "leaves")
                for source in sources
                if self.teacher or source != "teacher"
            }

        figures = {"evaluations": self.evaluations} | losses(self.player, "games", "teacher")
        for name, student in self.students.items():
            figures[name] = student.learner.report() | losses(student, "leaves", "games", "teacher")
        self.folder.end_generation(figures)
