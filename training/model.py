"""The policy and value network. `crates/hex-net` computes the same function from its file."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn

import shape
from device import Device
from parlor._native import PLANE_ONE
from shape import Spec
from tower import Features, Tower

CELL_OUTPUTS = 6
POOLS = 3
# Added channels start with this much less bias, so that they are as sparse as trained ones.
NEW_CHANNEL_THRESHOLD = 0.4


@dataclass
class Outputs:
    """Logits, by position and then by cell. The engine uses the first two and `move_value`."""

    value: Tensor  # the mover wins
    policy: Tensor
    owner: Tensor  # the cell stays empty, the mover takes it, or the opponent
    reply: Tensor  # the opponent's next move
    move_value: Tensor  # the mover wins after playing here
    features: Features


class Network(nn.Module):
    calibration: Tensor
    """The factor on the value's logit with which the engine shows a chance."""
    middle_area: Tensor
    """The area at which the value head's third pool is zero."""

    def __init__(self, specs: Sequence[Spec], calibration: float = 1) -> None:
        super().__init__()
        channels = specs[-1].outputs
        self.tower = Tower(specs)
        self.cell_head = nn.Linear(channels, CELL_OUTPUTS)
        self.value_hidden = nn.Linear(POOLS * channels, channels)
        self.value_head = nn.Linear(channels, 1)
        self.register_buffer("calibration", torch.tensor(float(calibration)))
        self.register_buffer("middle_area", torch.tensor(144.0))

    def forward(self, planes: Tensor, device: Device | None = None) -> Outputs:
        """`planes` are those of `hex.planes`. Without a `device`, all is in PyTorch's 32-bit floats."""
        planes = planes[..., : self.tower.specs[0].inputs] / PLANE_ONE
        if device and device.has_native_gradients:
            features = self.tower.native(planes)
        else:
            with torch.autocast(planes.device.type, torch.bfloat16, bool(device and device.is_pytorch)):
                features = self.tower(planes)
        return self.heads(features.trunk.relu().flatten(1, 2), planes.shape[1] * planes.shape[2], features)

    def heads(self, x: Tensor, area: int | Tensor, features: Features) -> Outputs:
        """`x` is the trunk after its ReLU, by position and cell. Beyond a board's `area` it is zero."""
        mean = x.sum(1) / area
        pools = [mean, x.max(1).values, mean * (area / self.middle_area - 1)]
        value = self.value_head(self.value_hidden(torch.cat(pools, 1)).relu())
        cells = self.cell_head(x)
        return Outputs(
            value[:, 0], cells[..., 0], cells[..., 1:4], cells[..., 4], value + cells[..., 5], features
        )

    @torch.no_grad()
    def grown(self, specs: Sequence[Spec]) -> "Network | None":
        """The same function with more blocks, channels or planes; or None if the shape cannot hold it."""
        new = Network(specs, self.calibration.item())
        old_blocks, new_blocks = shape.blocks(self.tower.specs), shape.blocks(specs)
        if len(new_blocks) < len(old_blocks) or {*map(len, old_blocks)} - {*map(len, new_blocks)}:
            return None
        # New blocks change nothing until they are trained. They are spread among the old ones.
        numbers = [(0, 0)]
        for count, block in enumerate(old_blocks, 1):
            numbers += zip(block, new_blocks[count * len(new_blocks) // len(old_blocks) - 1], strict=True)
        modules = [(self.tower[old], new.tower[place]) for old, place in numbers]
        modules += [(self.cell_head, new.cell_head), (self.value_head, new.value_head)]
        tensors: list[tuple[Tensor, Tensor]] = [
            pair for a, b in modules for pair in zip(a.parameters(), b.parameters(), strict=True)
        ]
        old_pools, new_pools = (
            torch.unflatten(each.value_hidden.weight, 1, (POOLS, -1)) for each in (self, new)
        )
        tensors += [(self.value_hidden.bias, new.value_hidden.bias), (old_pools, new_pools)]
        if any(a > b for source, target in tensors for a, b in zip(source.shape, target.shape, strict=True)):
            return None
        for layer, spec in zip(new.tower.layers(), specs, strict=True):
            layer.bias.sub_(NEW_CHANNEL_THRESHOLD * (spec.skip is None))
        for source, target in tensors:
            # An old output takes nothing from a new input. A new output starts at random.
            target[: len(source)] = 0
            target[tuple(map(slice, source.shape))] = source
        return new

    def reshaped(self, name: str | None) -> "Network":
        """This network grown to the shape of that name; or, if it cannot grow so, a new one."""
        specs = shape.parse(name) if name else self.tower.specs
        return self.grown(specs) or Network(specs, self.calibration.item())


def mean(networks: Sequence[Network]) -> Network:
    """The mean of their weights. It makes sense only if all were trained from one network."""
    first, states = networks[0], [each.state_dict() for each in networks]
    if any(each.tower.specs != first.tower.specs for each in networks):
        raise SystemExit("networks of different shapes have no mean")
    found = Network(first.tower.specs)
    found.load_state_dict({name: torch.stack([each[name] for each in states]).mean(0) for name in states[0]})
    return found
