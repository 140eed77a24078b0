"""What a network learns from: games, and beside them a teacher's opinions."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

import batches
from batches import Batch
from learner import BATCHES_A_STEP, POSITIONS_A_BATCH

TEACHER_BATCHES = 3
HELD_OUT_POSITIONS_A_BATCH = 16
HELD_OUT_BATCHES = 80


@contextmanager
def shuffled(lab: Path, files: Sequence[Path], seed: int) -> Iterator[Iterator[Batch]]:
    """Endless batches, or none if there is no file."""
    if not files:
        yield iter([])
        return
    with batches.stream(lab, files, f"--positions={POSITIONS_A_BATCH}", f"--seed={seed}") as source:
        yield source


def step(games: Iterator[Batch], teacher: Iterator[Batch]) -> list[Batch]:
    """The batches of one step, of which the teacher has at most `TEACHER_BATCHES`."""
    taught = list(islice(teacher, TEACHER_BATCHES))
    return [*taught, *islice(games, BATCHES_A_STEP - len(taught))]


def steps(games: Iterator[Batch], teacher: Iterator[Batch], count: int) -> Iterator[list[Batch]]:
    """The batches of `count` steps, each read while the last one is learned."""
    with ThreadPoolExecutor(1) as reader:
        coming = reader.submit(step, games, teacher)
        for _ in range(count):
            ready, coming = coming.result(), reader.submit(step, games, teacher)
            yield ready


def held_out(lab: Path, files: Sequence[Path]) -> list[Batch]:
    if not files:
        return []
    with batches.stream(lab, files, f"--positions={HELD_OUT_POSITIONS_A_BATCH}", "--held-out") as source:
        return list(islice(source, HELD_OUT_BATCHES))
