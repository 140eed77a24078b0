"""The policy and value network. The engine's `network` module computes the same function."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from tower import Features, HexConvolution, Tower

PLANES = 36
INPUT_ONE = 127
# The area at which the value head's third pool is zero.
MIDDLE_AREA = 144
# Added channels start with this much less bias, so that they are as sparse as trained ones.
NEW_CHANNEL_THRESHOLD = 0.4


@dataclass(frozen=True)
class Shape:
    blocks: int
    channels: int
    planes: int = PLANES
    cell_outputs: int = 6
    pools: int = 3


@dataclass
class Outputs:
    """Logits, by position and then by cell. The engine uses the first two; the others help training."""

    value: Tensor  # the mover wins
    policy: Tensor
    owner: Tensor  # the cell stays empty, the mover takes it, or the opponent
    reply: Tensor  # the opponent's next move
    move_value: Tensor  # the mover wins after playing here
    features: Features


class Network(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.tower = Tower(shape.planes, shape.channels, shape.blocks)
        self.cell_head = nn.Linear(shape.channels, shape.cell_outputs)
        self.value_hidden = nn.Linear(shape.pools * shape.channels, shape.channels)
        self.value_head = nn.Linear(shape.channels, 1)

    def forward(self, planes: Tensor) -> Outputs:
        """`planes` is indexed by position, row, column and plane."""
        features = self.tower(planes[..., : self.shape.planes])
        x = features.trunk.relu().flatten(1, 2)
        mean = x.mean(1)
        pools = [mean, x.max(1).values, mean * (x.shape[1] / MIDDLE_AREA - 1)]
        value = self.value_head(self.value_hidden(torch.cat(pools, 1)).relu())
        cells = self.cell_head(x)
        return Outputs(
            value[:, 0], cells[..., 0], cells[..., 1:4], cells[..., 4], value + cells[..., 5], features
        )

    def convolutions(self) -> list[HexConvolution]:
        return [module for module in self.modules() if isinstance(module, HexConvolution)]

    @torch.no_grad()
    def grown(self, shape: Shape) -> "Network":
        """The same function in a larger shape. With fewer blocks, the last ones are dropped."""
        old, new = self.shape, Network(shape)
        if shape.channels < old.channels or shape.planes < old.planes:
            raise SystemExit("a network cannot lose channels or planes")
        # New blocks change nothing until they are trained. They are spread among the old ones.
        spread = max(shape.blocks / max(old.blocks, 1), 1)
        blocks = [(block, round((index + 1) * spread) - 1) for index, block in enumerate(self.tower.blocks)]
        modules: list[tuple[nn.Module, nn.Module]] = [(self.tower.stem, new.tower.stem)]
        modules += [(block, new.tower.blocks[place]) for block, place in blocks if place < shape.blocks]
        modules += [(self.cell_head, new.cell_head), (self.value_head, new.value_head)]
        pairs = [pair for a, b in modules for pair in zip(a.parameters(), b.parameters(), strict=True)]
        tensors: list[tuple[Tensor, Tensor]] = [*pairs, (self.value_hidden.bias, new.value_hidden.bias)]
        by_pool = [
            torch.unflatten(each.value_hidden.weight, 1, (each.shape.pools, -1)) for each in (self, new)
        ]
        for layer in [new.tower.stem, *new.convolutions()[1::2]]:
            layer.bias.sub_(NEW_CHANNEL_THRESHOLD)
        for source, target in [*tensors, (by_pool[0], by_pool[1])]:
            # An old output takes nothing from a new input. A new output starts at random.
            target[: len(source)] = 0
            target[tuple(map(slice, source.shape))] = source
        return new
