"""The policy and value network. The engine's `network` module computes the same function."""

import torch
from torch import Tensor, nn
from torch.nn import functional

PLANES = 24
INPUT_ONE = 127
CHANNELS = 32
VALUE_HIDDEN = 32
TAPS = 7


class HexConvolution(nn.Module):
    """A cell and its six neighbours: a 3x3 kernel without its first and last corner."""

    def __init__(self, inputs: int, gain: float) -> None:
        super().__init__()
        spread = gain * (2 / (TAPS * inputs)) ** 0.5
        self.weight = nn.Parameter(torch.randn(CHANNELS, TAPS * inputs) * spread)
        self.bias = nn.Parameter(torch.zeros(CHANNELS))

    def forward(self, x: Tensor) -> Tensor:
        taps = functional.pad(self.weight.view(CHANNELS, TAPS, -1), (0, 0, 1, 1))
        kernel = taps.view(CHANNELS, 3, 3, -1).permute(0, 3, 1, 2)
        return functional.conv2d(x, kernel, self.bias, padding=1)


def _cells(x: Tensor) -> Tensor:
    """Position, cell, channel: the order that the data already has in memory."""
    return x.permute(0, 2, 3, 1).flatten(1, 2)


class Block(nn.Module):
    """A residual block. The mean over the board tells each cell how the whole game stands."""

    def __init__(self) -> None:
        super().__init__()
        self.first = HexConvolution(CHANNELS, 1.0)
        self.context = nn.Parameter(torch.zeros(CHANNELS, CHANNELS))
        self.second = HexConvolution(CHANNELS, 0.1)

    def forward(self, trunk: Tensor) -> Tensor:
        x = trunk.relu()
        context = functional.linear(_cells(x).mean(1), self.context)
        hidden = self.first(x).add_(context[:, :, None, None]).relu_()
        result: Tensor = self.second(hidden).add_(trunk)
        return result


class Network(nn.Module):
    def __init__(self, blocks: int) -> None:
        super().__init__()
        self.stem = HexConvolution(PLANES, 1.0)
        self.blocks = nn.Sequential(*(Block() for _ in range(blocks)))
        # The move's logit, then three for who takes the cell later, which only training uses.
        self.cell_head = nn.Linear(CHANNELS, 4)
        self.value_hidden = nn.Linear(2 * CHANNELS, VALUE_HIDDEN)
        self.value_head = nn.Linear(VALUE_HIDDEN, 1)

    def forward(self, planes: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Logits of each cell's move, of each cell's owner, and of the mover's win."""
        x = _cells(self.blocks(self.stem(planes)).relu())
        cells = self.cell_head(x)
        pooled = torch.cat([x.mean(1), x.max(1).values], 1)
        value = self.value_head(self.value_hidden(pooled).relu())
        return cells[..., 0], cells[..., 1:], value[:, 0]

    def resize(self, blocks: int) -> None:
        """Drops the last blocks, or adds new ones, which change little until they are trained."""
        kept = list(self.blocks)[:blocks]
        self.blocks = nn.Sequential(*kept, *(Block() for _ in range(blocks - len(kept))))

    def convolutions(self) -> list[HexConvolution]:
        return [module for module in self.modules() if isinstance(module, HexConvolution)]
