"""What a network learns from: games, and beside them a teacher's opinions and rollouts of openings."""

from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

import batches
from batches import Batch
from learner import BATCHES_A_STEP, POSITIONS_A_BATCH

TEACHER_BATCHES = 3
ROLLOUT_BATCHES = 1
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


def steps(
    games: Iterator[Batch], teacher: Iterator[Batch], rollouts: Iterator[Batch]
) -> Generator[list[Batch], None, None]:
    """The batches of each step, read while the last one is learned. The games fill what the others leave."""

    def step() -> list[Batch]:
        openings = [*islice(teacher, TEACHER_BATCHES), *islice(rollouts, ROLLOUT_BATCHES)]
        return [*openings, *islice(games, BATCHES_A_STEP - len(openings))]

    with ThreadPoolExecutor(1) as reader:
        coming = reader.submit(step)
        while True:
            ready, coming = coming.result(), reader.submit(step)
            yield ready


def held_out(lab: Path, files: Sequence[Path]) -> list[Batch]:
    if not files:
        return []
    with batches.stream(lab, files, f"--positions={HELD_OUT_POSITIONS_A_BATCH}", "--held-out") as source:
        return list(islice(source, HELD_OUT_BATCHES))
