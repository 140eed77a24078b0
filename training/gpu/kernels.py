"""A layer on a packed row of cells, in Triton. `reference.py` says in PyTorch what each function computes.

A convolution is a product of matrices whose rows are gathered by `Layout.links`. All that follows it is done
before its result leaves the registers, since narrow layers are bound by memory.
"""

# mypy: disable-error-code="no-untyped-def, misc, import-untyped, import-not-found"

import math
from typing import NamedTuple

import torch
import triton
import triton.language as tl
from torch import Tensor

from gpu.layout import Layout


class Tiling(NamedTuple):
    cells: int
    num_warps: int
    num_stages: int


CONVOLUTION = Tiling(128, 8, 3)
GRADIENT = Tiling(64, 4, 5)
# A program finds the gradients of at most so many of an output's weights. About so many programs run.
GRADIENT_WEIGHTS, GRADIENT_PROGRAMS = 128, 264
WIDEST = 64


@triton.jit
def _neighbour(links, tap, taps: tl.constexpr):
    """How far on a tap's cell is, and whether it is on the board."""
    tap += (7 - taps) // 2
    return ((tap + 1) // 3 - 1) * (links >> 8 & 255) + (tap + 1) % 3 - 1, (links >> tap & 1) != 0


@triton.jit
def _convolve(
    x, weight, all_links, bias, board_bias, skip, gates, pressure, active, total,
    inputs: tl.constexpr, outputs: tl.constexpr, taps: tl.constexpr,
    height: tl.constexpr, depth: tl.constexpr, width: tl.constexpr,
):  # fmt: skip
    """Forwards, or backwards if there are `gates`. The pointers that are not needed are None."""
    cells = tl.program_id(0) * height + tl.arange(0, height)
    channels = tl.program_id(1) * width + tl.arange(0, width)[None, :]
    links, y = tl.load(all_links + cells)[:, None], tl.zeros([height, width], tl.float32)
    for step in range(taps * (inputs // depth)):
        tap, sources = step // (inputs // depth), step % (inputs // depth) * depth + tl.arange(0, depth)
        shift, is_there = _neighbour(links, tap, taps)
        tile = tl.load(x + (cells[:, None] + shift) * inputs + sources[None, :], is_there, 0.0)
        if gates is None:
            factors = tl.load(weight + (channels * taps + tap) * inputs + sources[:, None])
        else:
            factors = tl.load(weight + (sources[:, None] * taps + taps - 1 - tap) * outputs + channels)
        y = tl.dot(tile, factors, y)

    places = cells[:, None] * outputs + channels
    if bias is not None:
        y += tl.load(bias + channels)
    if board_bias is not None:
        y += tl.load(board_bias + (links >> 16) * outputs + channels)
    if gates is not None:
        gate = tl.load(gates + places)
        if pressure is not None:
            even, odd = tl.split(gate.reshape(height, width // 2, 2))
            larger = tl.join(tl.maximum(even, odd), tl.maximum(even, odd)).reshape(height, width)
            y += tl.where(gate == larger, tl.load(pressure + channels), 0.0)
        y = tl.where(gate > 0, y, 0.0)
    if skip is not None:
        y += tl.load(skip + places)
    if total is not None:
        tl.store(total + places, y)
    if active is not None:
        tl.store(active + places, tl.maximum(y, 0.0))


@triton.jit
def _add_gradient(
    x, d_y, all_links, d_weight, length, turns: tl.constexpr,
    inputs: tl.constexpr, outputs: tl.constexpr, taps: tl.constexpr,
    height: tl.constexpr, depth: tl.constexpr, width: tl.constexpr,
):  # fmt: skip
    weights = tl.program_id(0) * depth + tl.arange(0, depth)
    channels = tl.program_id(1) * width + tl.arange(0, width)[None, :]
    found, is_weight = tl.zeros([depth, width], tl.float32), weights < taps * inputs
    for turn in range(turns):
        cells = (tl.program_id(2) * turns + turn) * height + tl.arange(0, height)
        links = tl.load(all_links + cells, cells < length, 0)[:, None]
        shift, is_there = _neighbour(links, weights[None, :] // inputs, taps)
        places = (cells[:, None] + shift) * inputs + weights[None, :] % inputs
        tile = tl.load(x + places, is_there & is_weight[None, :], 0.0)
        slopes = tl.load(d_y + cells[:, None] * outputs + channels, cells[:, None] < length, 0.0)
        found = tl.dot(tile.trans(), slopes, found)
    places = channels * (taps * inputs) + weights[:, None]
    tl.atomic_add(d_weight + places, found, is_weight[:, None], sem="relaxed")


@triton.jit
def _sum_boards(x, starts, areas, sums, means, inputs: tl.constexpr, width: tl.constexpr):
    board, channels = tl.program_id(0), tl.program_id(1) * width + tl.arange(0, width)
    start, area = tl.load(starts + board), tl.load(areas + board)
    found = tl.zeros([64, width], tl.float32)
    for block in tl.static_range(6):
        cells = 64 * block + tl.arange(0, 64)[:, None]
        found += tl.load(x + (start + cells) * inputs + channels[None, :], cells < area, 0.0)
    total = tl.sum(found, 0)
    tl.store(sums + board * inputs + channels, total)
    tl.store(means + board * inputs + channels, total / tl.maximum(area, 1))


def _launch(x: Tensor, weight: Tensor, layout: Layout, outputs: int, *pointers: Tensor | None) -> None:
    (length, inputs), (height, warps, stages) = x.shape, CONVOLUTION
    depth, width = math.gcd(inputs, WIDEST), math.gcd(outputs, WIDEST)
    sizes = inputs, outputs, weight.shape[1], height, depth, width
    kernel = _convolve[length // height, outputs // width]
    kernel(x, weight, layout.links, *pointers, *sizes, num_warps=warps, num_stages=stages)


def forward(
    x: Tensor, weight: Tensor, layout: Layout, bias: Tensor, skip: Tensor | None, is_source: bool
) -> tuple[Tensor, Tensor | None]:
    active = x.new_empty(len(x), len(weight))
    total = torch.empty_like(active) if is_source else None
    biases = (bias, None) if bias.dim() == 1 else (None, bias)
    _launch(x, weight, layout, len(weight), *biases, skip, None, None, active, total)
    return active, total


def backward(
    d_y: Tensor,
    weight: Tensor,
    layout: Layout,
    x: Tensor,
    d_context: Tensor | None,
    pressure: Tensor | None,
    d_skip: Tensor | None,
) -> Tensor:
    d_x = torch.empty_like(x)
    _launch(d_y, weight, layout, x.shape[1], None, d_context, d_skip, x, pressure, None, d_x)
    return d_x


def add_gradient(x: Tensor, d_y: Tensor, layout: Layout, d_weight: Tensor) -> None:
    (outputs, taps, inputs), (height, warps, stages) = d_weight.shape, GRADIENT
    depth, width = min(triton.next_power_of_2(taps * inputs), GRADIENT_WEIGHTS), math.gcd(outputs, WIDEST)
    blocks = triton.cdiv(taps * inputs, depth), outputs // width
    turns = triton.cdiv(len(x) * math.prod(blocks), height * GRADIENT_PROGRAMS)
    kernel = _add_gradient[*blocks, triton.cdiv(len(x), height * turns)]
    sizes = turns, inputs, outputs, taps, height, depth, width
    kernel(x, d_y, layout.links, d_weight, len(x), *sizes, num_warps=warps, num_stages=stages)


def sums_and_means(x: Tensor, layout: Layout) -> tuple[Tensor, Tensor]:
    boards, inputs, width = len(layout.areas), x.shape[1], math.gcd(x.shape[1], WIDEST)
    sums, means = x.new_empty(2, boards, inputs, dtype=torch.float32)
    _sum_boards[boards, inputs // width](x, layout.starts, layout.areas, sums, means, inputs, width)
    return sums, means
