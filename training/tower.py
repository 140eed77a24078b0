"""The network's chain of convolutions, each over a cell and its six neighbours or over the cell alone.

Tensors are indexed by position, row, column and channel. On an x86 processor the work of training can go to
`crates/hex-gradients`. Elsewhere, a GPU included, it is PyTorch's own.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from parlor import _native
from shape import TAPS, Spec


class Features(NamedTuple):
    """The last layer's output, and two averages over the board of the inputs of all layers but the first.

    Both are of pairs of channels, since the engine's kernels skip a pair only if both are zero.
    """

    trunk: Tensor
    activities: Tensor  # the mean of a pair's larger input, by position and then by layer and pair
    densities: Tensor  # the share of the cells where that is positive


class Layer(nn.Module):
    """A convolution. Its context tells each cell how the whole board stands."""

    def __init__(self, spec: Spec) -> None:
        super().__init__()
        taps, inputs, outputs, has_context, skip = spec
        # A new residual block adds nothing.
        spread = (2 / (taps * inputs)) ** 0.5 if skip is None else 0
        self.weight = nn.Parameter(torch.randn(outputs, taps, inputs) * spread)
        self.bias = nn.Parameter(torch.zeros(outputs))
        self.context = nn.Parameter(torch.zeros(outputs, inputs)) if has_context else None

    def forward(self, x: Tensor) -> Tensor:
        if self.weight.shape[1] < TAPS:
            return functional.linear(x, self.weight[:, 0], self.bias)
        # The taps are a 3x3 kernel without its first and last corner.
        kernel = torch.unflatten(functional.pad(self.weight, (0, 0, 1, 1)), 1, (3, 3)).permute(0, 3, 1, 2)
        return functional.conv2d(x.permute(0, 3, 1, 2), kernel, self.bias, padding=1).permute(0, 2, 3, 1)


class _Native(torch.autograd.Function):
    """The whole tower in one call."""

    @staticmethod
    def forward(context: Any, planes: Tensor, parameters: Tensor, specs: list[Spec]) -> tuple[Tensor, ...]:
        arrays = parameters.detach().numpy(), planes.contiguous().numpy()
        context.tower_pass, *found = _native.TowerPass.forward(specs, *arrays)
        trunk, activities, densities = (torch.from_numpy(each).view(len(planes), -1) for each in found)
        context.mark_non_differentiable(densities)
        return trunk.view(*planes.shape[:3], -1), activities, densities

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        d_trunk, d_activities = (each.contiguous().flatten().numpy() for each in gradients[:2])
        return None, torch.from_numpy(context.tower_pass.backward(d_trunk, d_activities)), None


class Tower(nn.ModuleList):
    def __init__(self, specs: Sequence[Spec]) -> None:
        super().__init__(map(Layer, specs))
        self.specs = list(specs)

    def layers(self) -> list[Layer]:
        return [layer for layer in self if isinstance(layer, Layer)]

    def forward(self, planes: Tensor) -> Features:
        """The averages are empty unless gradients are being found."""
        sources = {spec.skip for spec in self.specs}
        x, kept, activities, densities = planes, dict[int, Tensor](), [], []
        for number, (layer, spec) in enumerate(zip(self.layers(), self.specs, strict=True)):
            inputs = x.relu()
            x = layer(inputs)
            if number > 0 and torch.is_grad_enabled():
                larger = inputs[..., ::2].maximum(inputs[..., 1::2])
                activities.append(larger.mean((1, 2)))
                densities.append(larger.detach().sign().mean((1, 2)))
            if layer.context is not None:
                x = x + functional.linear(inputs.mean((1, 2)), layer.context)[:, None, None]
            if spec.skip is not None:
                x = x + kept.pop(spec.skip)
            if number in sources:
                kept[number] = x
        none = [planes.new_empty(len(planes), 0)]
        return Features(x.float(), torch.cat(none + activities, 1), torch.cat(none + densities, 1))

    def native(self, planes: Tensor) -> Features:
        parameters = nn.utils.parameters_to_vector(self.parameters())
        return Features(*_Native.apply(planes, parameters, self.specs))  # type: ignore[no-untyped-call]
