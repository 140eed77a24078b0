"""The functions of `kernels.py` in plain PyTorch, with which the rest of this package runs on a processor."""

import torch
from torch import Tensor

from gpu.layout import Layout

# The rows and columns from a cell to each of its taps.
STEPS = torch.tensor([(-1, 0), (-1, 1), (0, -1), (0, 0), (0, 1), (1, -1), (1, 0)])


def _windows(x: Tensor, layout: Layout, taps: int) -> Tensor:
    """By cell, and then by tap and channel."""
    numbers, links = torch.arange(taps) + (len(STEPS) - taps) // 2, layout.links[:, None]
    shifts, is_there = STEPS[numbers, 0] * (links >> 8 & 255) + STEPS[numbers, 1], links >> numbers & 1
    return (x[torch.arange(len(x))[:, None] + shifts * is_there] * is_there[..., None]).flatten(1)


def forward(
    x: Tensor, weight: Tensor, layout: Layout, bias: Tensor, skip: Tensor | None, is_source: bool
) -> tuple[Tensor, Tensor | None]:
    """The output after its ReLU, and before it if a later layer adds that. The bias may be one by board."""
    y = _windows(x, layout, weight.shape[1]) @ weight.flatten(1).T
    y += (bias if bias.dim() == 1 else bias[layout.boards]) + (0 if skip is None else skip)
    return y.relu(), y if is_source else None


def backward(
    d_y: Tensor,
    weight: Tensor,
    layout: Layout,
    x: Tensor,
    d_context: Tensor | None,
    pressure: Tensor | None,
    d_skip: Tensor | None,
) -> Tensor:
    """The gradient of the input `x` before its ReLU. The `pressure` is on the larger channel of each pair."""
    d_x = _windows(d_y, layout, weight.shape[1]) @ weight.flip(1).transpose(0, 1).flatten(0, 1)
    if d_context is not None:
        d_x += d_context[layout.boards]
    if pressure is not None:
        d_x += pressure * (x == x[:, ::2].maximum(x[:, 1::2]).repeat_interleave(2, 1))
    return d_x * (x > 0) + (0 if d_skip is None else d_skip)


def add_gradient(x: Tensor, d_y: Tensor, layout: Layout, d_weight: Tensor) -> None:
    d_weight += (d_y.T @ _windows(x, layout, d_weight.shape[1])).view_as(d_weight)


def sums_and_means(x: Tensor, layout: Layout) -> tuple[Tensor, Tensor]:
    """By board and channel."""
    sums = x.new_zeros(len(layout.areas), x.shape[1]).index_add_(0, layout.boards, _windows(x, layout, 1))
    return sums, sums / layout.areas.clamp(min=1)[:, None]
