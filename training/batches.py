"""Training batches, read from `hex-lab batches`, whose source gives the layout."""

import struct
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import torch
from torch import Tensor

from model import INPUT_ONE

OCCUPIED = 3


@dataclass
class Batch:
    planes: Tensor  # position, plane, row, column
    policy: Tensor  # position, cell
    owner: Tensor  # position, cell
    value: Tensor
    value_weight: Tensor


def _read(stream: IO[bytes], length: int) -> bytearray:
    data = bytearray(stream.read(length))
    if len(data) < length:
        raise SystemExit("hex-lab stopped sending batches")
    return data


def _batches(stream: IO[bytes]) -> Iterator[Batch]:
    def tensor(dtype: torch.dtype, *shape: int) -> Tensor:
        data = _read(stream, torch.Size(shape).numel() * dtype.itemsize)
        return torch.frombuffer(data, dtype=dtype).view(shape)

    while True:
        count, rows, columns, depth = struct.unpack("<4I", _read(stream, 16))
        planes = tensor(torch.uint8, count, rows, columns, depth)
        policy = tensor(torch.float32, count, rows * columns)
        owner = tensor(torch.uint8, count, rows * columns).long()
        value, weight = tensor(torch.float32, count, 2).unbind(1)
        yield Batch(planes.permute(0, 3, 1, 2) / INPUT_ONE, policy, owner, value, weight)


@contextmanager
def stream(lab: Path, games: Sequence[Path], *options: str) -> Iterator[Iterator[Batch]]:
    """Endless batches from the files of games."""
    command = [str(lab.resolve()), "batches", *options, *map(str, games)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        yield _batches(process.stdout)
