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
DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")


@dataclass
class Batch:
    planes: Tensor  # position, row, column, plane
    policy: Tensor  # position, cell; what is missing to 1 lies on the cells that have no share
    move_value: Tensor  # position, cell; negative if unknown
    owner: Tensor  # position, cell; from OCCUPIED on there is nothing to learn
    value: Tensor
    value_weight: Tensor
    policy_weight: Tensor
    reply: Tensor  # a cell, or -1


def _read(stream: IO[bytes], length: int) -> bytearray:
    data = bytearray(stream.read(length))
    if len(data) < length:
        raise SystemExit("hex-lab stopped sending batches")
    return data


def _batches(stream: IO[bytes]) -> Iterator[Batch]:
    def tensor(dtype: torch.dtype, *shape: int) -> Tensor:
        data = _read(stream, torch.Size(shape).numel() * dtype.itemsize)
        return torch.frombuffer(data, dtype=dtype).view(shape).to(DEVICE)

    while True:
        count, rows, columns, depth = struct.unpack("<4I", _read(stream, 16))
        planes = tensor(torch.uint8, count, rows, columns, depth) / INPUT_ONE
        policy, move_value = tensor(torch.float32, count, rows * columns, 2).unbind(2)
        owner = tensor(torch.uint8, count, rows * columns).long()
        value, value_weight, policy_weight, reply = tensor(torch.float32, count, 4).unbind(1)
        yield Batch(planes, policy, move_value, owner, value, value_weight, policy_weight, reply.long())


@contextmanager
def stream(lab: Path, games: Sequence[Path], *options: str) -> Iterator[Iterator[Batch]]:
    """Endless batches from the files of games."""
    command = [str(lab.resolve()), "batches", *options, *map(str, games)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        yield _batches(process.stdout)
