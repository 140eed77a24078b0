"""What a network learns from: games, and beside them a teacher's opinions."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

import batches
from batches import Batch
from learner import BATCHES_A_STEP, POSITIONS_A_BATCH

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
    """The batches of one step, of which the teacher has at most a quarter."""
    taught = list(islice(teacher, BATCHES_A_STEP // 4))
    return [*taught, *islice(games, BATCHES_A_STEP - len(taught))]


def held_out(lab: Path, files: Sequence[Path]) -> list[Batch]:
    if not files:
        return []
    with batches.stream(lab, files, f"--positions={HELD_OUT_POSITIONS_A_BATCH}", "--held-out") as source:
        return list(islice(source, HELD_OUT_BATCHES))
