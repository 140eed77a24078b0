"""Samples on disk and in memory. A file is NumPy's `.npz`, with the arrays of one `hex.Samples`."""

import secrets
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from math import inf
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import files
from parlor.hex import Samples

# One opening in this many is held out from training.
HELD_OUT = 40


def select(samples: Samples, rows: NDArray[np.integer] | NDArray[np.bool_] | slice) -> Samples:
    return Samples(**{name: array[rows] for name, array in vars(samples).items()})


def by_shape(parts: Iterable[Samples]) -> list[Samples]:
    """Joins the parts that have the same shape of board."""
    groups = defaultdict(list)
    for part in parts:
        groups[part.boards.shape[1:]].append(vars(part))
    return [
        Samples(**{name: np.concatenate([part[name] for part in group]) for name in group[0]})
        for group in groups.values()
    ]


def compact(samples: Samples) -> Samples:
    return replace(
        samples, policy=samples.policy.astype(np.float16), move_value=samples.move_value.astype(np.float16)
    )


def save(samples: Samples, folder: Path, write: Callable[..., None] = np.savez_compressed) -> None:
    """Under a name of its own, so that the folders of several machines can be copied together."""
    with files.replacing(folder / f"{secrets.token_hex(8)}.npz") as file:
        write(file, **vars(compact(samples)))


def load(folder: Path, positions: float = inf) -> list[Samples]:
    """As many of the newest files as hold so many positions, oldest first."""
    parts, paths = [], sorted(folder.glob("*.npz"), key=lambda path: path.stat().st_mtime)
    while paths and positions > 0:
        parts.append(Samples(**np.load(paths.pop())))
        positions -= len(parts[-1])
    return parts[::-1]


def newest(parts: Sequence[Samples], positions: float) -> list[Samples]:
    """As many of the last parts as hold so many positions."""
    first = len(parts)
    while first > 0 and positions > 0:
        first -= 1
        positions -= len(parts[first])
    return [*parts[first:]]


def is_held_out(samples: Samples) -> NDArray[np.bool_]:
    held_out: NDArray[np.bool_] = (samples.opening >> 8) % HELD_OUT == 0
    return held_out
