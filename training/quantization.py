"""Fits a convolution to the engine's integers, from the inputs that it sees.

The engine rounds each weight to a whole number of steps, knowing nothing of the inputs. Weights that are
whole steps already lose nothing there. So they are rounded here, one input at a time, and those still to come
make up for each error (GPTQ; Frantar and others, arXiv 2210.17323). The bias makes up for the mean error.
"""

import torch
from torch import Tensor
from torch.nn import functional

from model import INPUT_ONE
from tower import HexConvolution

# Clipping the rarest inputs buys finer steps for all the others.
CLIPPED_SHARE = 2e-5
# The integer that the largest sum becomes, as in the engine's `convolution.rs`.
LARGEST_SUM = 32767 / 1.3
# The engine takes coarser steps if a weight would have more than the first of these. Making up for errors
# needs some room, so no weight starts with more than the second.
MOST_STEPS, MOST_STEPS_AT_FIRST = 125, 120
# The covariance is taken over every so many cells. No side of a board in training shares a factor with it.
CELL_STRIDE = 23
# This share of the inputs' mean variance is added to each, so that no rare input is leaned on.
DAMPING = 0.001


class Calibration:
    """Watches one convolution of a network that is being run."""

    def __init__(self, layer: HexConvolution) -> None:
        self.layer = layer
        self.tops: list[Tensor] = []
        self.windows: list[Tensor] = []
        self.sums = torch.zeros_like(layer.bias)
        layer.register_forward_hook(self._observe)

    def _observe(self, layer: HexConvolution, arguments: tuple[Tensor], output: Tensor) -> None:
        inputs = arguments[0].relu()
        self.tops.append(inputs.flatten().topk(1 + int(inputs.numel() * CLIPPED_SHARE)).values[-1])
        self.sums = self.sums.maximum((output - layer.bias).abs().amax((0, 1, 2)))
        squares = functional.pad(inputs, (0, 0, 1, 1, 1, 1)).unfold(1, 3, 1).unfold(2, 3, 1)
        cells = torch.arange(0, inputs[..., 0].numel(), CELL_STRIDE, device=inputs.device)
        taps = squares[torch.unravel_index(cells, inputs.shape[:3])].flatten(2)[..., 1:-1]
        self.windows.append(taps.transpose(1, 2).flatten(1))

    def largest_input(self) -> Tensor:
        return torch.stack(self.tops).quantile(0.75).clamp(min=1e-3)

    def round_layer(self, largest_input: Tensor) -> Tensor:
        """Rounds the weights in place. Returns the ranges from which the engine finds the same steps."""
        weights, largest_input = self.layer.weight.flatten(1), largest_input.half().float()
        step_per_sum = INPUT_ONE / largest_input / LARGEST_SUM
        finest = weights.abs().amax(1) / MOST_STEPS_AT_FIRST
        sums = self.sums.maximum(finest / step_per_sum).clamp(min=1e-3).half().float()
        steps, windows = (sums * step_per_sum)[:, None], torch.cat(self.windows)
        rounded = steps * _round_in_turn(weights / steps, windows.T.cov(correction=0))
        self.layer.bias.add_((weights - rounded) @ windows.mean(0))
        self.layer.weight.copy_(rounded.view_as(self.layer.weight))
        return torch.cat([largest_input[None], sums])


def _round_in_turn(weights: Tensor, covariance: Tensor) -> Tensor:
    """`weights` is indexed by output and input. The inputs that vary most go first."""
    order = covariance.diagonal().argsort(descending=True)
    weights, covariance = weights[:, order].double(), covariance[order][:, order].double()
    covariance.diagonal().add_(DAMPING * covariance.diagonal().mean() + 1e-9)
    shares = torch.linalg.cholesky(covariance.inverse(), upper=True)
    for turn, row in enumerate(shares):
        error = weights[:, turn] - weights[:, turn].round().clamp(-MOST_STEPS, MOST_STEPS)
        weights -= error[:, None] * row / row[turn]
    return weights[:, order.argsort()].float()
