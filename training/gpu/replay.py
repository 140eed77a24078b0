"""The samples in the GPU's memory, from which a batch is drawn without the cores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import exp, inf
from threading import Lock

import numpy as np
import torch
from torch import Tensor

import store
from batches import Batch
from gpu.layout import MOST_CELLS, Layout
from gpu.streams import Stream
from parlor import hex
from parlor._native import PLANE_ONE, PLANES

# Of the planes in `crates/hex-net/src/input`: that of the empty cells, those of a side's two edges, which a
# half turn exchanges, and the voltages, which it reverses.
EMPTY_PLANE = 22
EDGE_PLANES = (1, 3, 12, 14, 32, 34)
VOLTAGE_PLANES = (25, 28)
# A ring has so many cells for each sample.
CELLS_A_SAMPLE = 192
BY_CELL = {"planes": torch.uint8, "policy": torch.float16, "move_value": torch.float16, "owner": torch.int8}
BY_SAMPLE = dict.fromkeys(("start", "area", "columns", "reply"), torch.int64) | dict.fromkeys(
    ("value", "value_weight", "policy_weight", "frequency", "held_out_frequency"), torch.float32
)
BYTES_A_SAMPLE = CELLS_A_SAMPLE * (PLANES + 5) + sum(kind.itemsize for kind in BY_SAMPLE.values())


@dataclass
class _Ring:
    """One source's part of the arrays. Its newest samples overwrite its oldest."""

    first: int
    size: int
    next_sample: int = 0
    next_cell: int = 0

    @property
    def samples(self) -> slice:
        return slice(self.first, self.first + self.size)

    def take(self, samples: int, cells: int) -> tuple[int, int]:
        """Where so many new ones start."""
        sample = self.next_sample * (self.next_sample + samples <= self.size)
        cell = self.next_cell * (self.next_cell + cells <= self.size * CELLS_A_SAMPLE)
        self.next_sample, self.next_cell = sample + samples, cell + cells
        return self.first + sample, self.first * CELLS_A_SAMPLE + cell


def _arrays(samples: hex.Samples) -> dict[str, np.ndarray]:
    (count, rows, columns), is_held_out = samples.boards.shape, store.is_held_out(samples)
    return {
        name: getattr(samples, name).ravel() for name in vars(samples).keys() & {*BY_CELL, *BY_SAMPLE}
    } | {
        "planes": hex.planes(samples.boards).reshape(-1, PLANES),
        "area": np.full(count, rows * columns),
        "columns": np.full(count, columns),
        "frequency": samples.frequency * ~is_held_out,
        "held_out_frequency": samples.frequency * is_held_out,
    }


class Replay:
    """Drawing does not wait for adding. So now and then a sample is read while it is overwritten."""

    def __init__(self, sizes: Mapping[str, int], device: torch.device) -> None:
        firsts = np.cumsum([0, *sizes.values()]).tolist()
        self.rings = {name: _Ring(first, sizes[name]) for name, first in zip(sizes, firsts, strict=False)}
        cells = firsts[-1] * CELLS_A_SAMPLE + MOST_CELLS
        shapes = dict.fromkeys(BY_CELL, (cells,)) | {"planes": (cells, PLANES)}
        self._arrays = {
            name: torch.zeros(shapes.get(name, (firsts[-1],)), dtype=kind, device=device)
            for name, kind in (BY_CELL | BY_SAMPLE).items()
        }
        order = [plane + (plane in EDGE_PLANES) - (plane - 1 in EDGE_PLANES) for plane in range(PLANES)]
        self._turned_order = torch.tensor(order, device=device)
        self._is_voltage = torch.tensor([plane in VOLTAGE_PLANES for plane in range(PLANES)], device=device)
        self._device, self._stream, self._lock = device, Stream(device), Lock()

    def add(self, source: str, tensors: Mapping[str, Tensor], lifetime: float = inf) -> None:
        """Takes finished tensors of all names but `start`. Frequencies fall by `e` in each `lifetime`."""
        ring, arrays, count, cells = (
            self.rings[source],
            self._arrays,
            len(tensors["area"]),
            len(tensors["planes"]),
        )
        with self._lock, self._stream.chosen():
            sample, cell = ring.take(count, cells)
            starts, areas = arrays["start"][ring.samples], arrays["area"][ring.samples]
            is_overwritten = (starts < cell + cells) & (starts + areas > cell)
            for name in ("frequency", "held_out_frequency"):
                arrays[name][ring.samples].masked_fill_(is_overwritten, 0).mul_(exp(-count / lifetime))
            tensors = {**tensors, "start": cell + tensors["area"].cumsum(0) - tensors["area"]}
            for name, array in arrays.items():
                (array[cell : cell + cells] if name in BY_CELL else array[sample : sample + count]).copy_(
                    tensors[name]
                )
            self._stream.wait()

    def add_samples(self, source: str, parts: Sequence[hex.Samples], lifetime: float = inf) -> None:
        """There may be at most half as many as the source's ring holds."""
        found = [*map(_arrays, parts)]
        joined = {name: np.concatenate([each[name] for each in found]) for name in found[0]}
        self.add(
            source, {name: torch.from_numpy(each).to(self._device) for name, each in joined.items()}, lifetime
        )

    def draw(
        self, counts: Mapping[str, int], noise: Tensor, length: int, *, held_out: bool = False
    ) -> tuple[Batch, Layout]:
        """So many samples of each source, by two rows of uniform `noise`. One with no cells has no weight."""
        arrays, chosen, are_drawn = self._arrays, [], []
        for source, shares in zip(counts, torch.split(noise[0], [*counts.values()]), strict=True):
            ring = self.rings[source]
            frequency = arrays["held_out_frequency" if held_out else "frequency"][ring.samples]
            running = frequency.cumsum(0, dtype=torch.float64)
            found = torch.searchsorted(running, shares * running[-1], right=True)
            chosen.append(ring.first + found.clamp(max=ring.size - 1))
            are_drawn.append(found < ring.size)
        rows, is_turned = torch.cat(chosen), noise[1] < 0.5
        layout = Layout(
            arrays["area"][rows] * torch.cat(are_drawn), arrays["columns"][rows].clamp(min=1), length
        )

        last, turns = (layout.areas - 1).clamp(min=0), is_turned[layout.boards]
        cells = torch.where(turns, last[layout.boards] - layout.cells, layout.cells)
        places = arrays["start"][rows][layout.boards] + cells
        # Rows of whole words are gathered faster.
        planes = arrays["planes"].view(torch.int32).index_select(0, places).view(torch.uint8)
        turned = torch.where(self._is_voltage, PLANE_ONE - planes, planes.index_select(1, self._turned_order))
        reply, is_real = arrays["reply"][rows], layout.areas > 0
        batch = Batch(
            torch.where(turns[:, None], turned, planes),
            layout.unpack(planes[:, EMPTY_PLANE] == 0, True),
            layout.unpack(arrays["policy"][places].float(), 0),
            layout.unpack(arrays["move_value"][places].float(), -1),
            layout.unpack(arrays["owner"][places].long(), -1),
            arrays["value"][rows],
            arrays["value_weight"][rows] * is_real,
            arrays["policy_weight"][rows] * is_real,
            torch.where(is_turned, last - reply, reply).masked_fill(
                (reply < 0) | (reply >= layout.areas), -1
            ),
        )
        return batch, layout
