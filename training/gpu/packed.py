"""A network's outputs for a packed row of cells, and their gradients."""

from collections.abc import Iterator, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from gpu.layout import Layout
from model import Network, Outputs
from parlor._native import PLANE_ONE
from shape import Spec
from tower import Features

if torch.cuda.is_available():
    from gpu import kernels

    FLOAT = torch.bfloat16
else:
    from gpu import reference as kernels  # type: ignore[no-redef]

    FLOAT = torch.float32

# The layers' activity is measured on every so many cells.
CELL_STRIDE = 61


def _layers(flat: Tensor, specs: Sequence[Spec]) -> Iterator[tuple[Tensor, Tensor, Tensor]]:
    """Each layer's weight, bias and context, as views. The last is empty if it has none."""
    sizes = [[each.taps * each.inputs, 1, each.has_context * each.inputs] for each in specs]
    parts = iter(
        torch.split(flat, [spec.outputs * n for spec, row in zip(specs, sizes, strict=True) for n in row])
    )
    for spec in specs:
        yield next(parts).view(spec.outputs, spec.taps, -1), next(parts), next(parts).view(-1, spec.inputs)


class _Tower(torch.autograd.Function):
    @staticmethod
    def forward(
        context: Any,
        flat: Tensor,
        x: Tensor,
        layout: Layout,
        specs: list[Spec],
        is_learning: bool,
        is_pressed: bool,
    ) -> tuple[Tensor, ...]:
        weights = [weight for weight, _, _ in _layers(flat.to(FLOAT), specs)]
        sources, kept, inputs, means = (
            {spec.skip for spec in specs},
            dict[int | None, Tensor | None](),
            [],
            {},
        )
        for number, (spec, (_, bias, mixing)) in enumerate(zip(specs, _layers(flat, specs), strict=True)):
            if spec.has_context:
                means[number] = kernels.sums_and_means(x, layout)[1]
                bias = torch.addmm(bias, means[number], mixing.T)
            inputs += [x] * is_learning
            skip = kept.pop(spec.skip, None)
            x, kept[number] = kernels.forward(x, weights[number], layout, bias, skip, number in sources)
        seen = torch.cat([each[::CELL_STRIDE] for each in inputs[1:]], 1) if is_learning else x[:1, :0]
        larger = seen[:, ::2].maximum(seen[:, 1::2]).float()
        activities, densities = larger.mean(0, keepdim=True), larger.sign().mean(0, keepdim=True)
        context.mark_non_differentiable(densities)
        context.kept = flat.detach(), weights, [*inputs, x], means, layout, specs, is_pressed
        return layout.unpack(x, 0), activities, densities

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        flat, weights, inputs, means, layout, specs, is_pressed = context.kept
        del context.kept
        d_y, d_flat, d_skips = layout.pack(gradients[0]) * (inputs[-1] > 0), torch.zeros_like(flat), {}
        by_channel = (gradients[1][0] / len(d_y))[:, None].expand(-1, 2).flatten()
        pressures = torch.split(by_channel, [spec.inputs for spec in specs[1:]])
        layers = [*enumerate(zip(_layers(flat, specs), _layers(d_flat, specs), strict=True))]
        for number, ((_, _, mixing), (d_weight, d_bias, d_mixing)) in reversed(layers):
            d_skips[specs[number].skip], d_context, x = d_y, None, inputs[number]
            sums, d_means = kernels.sums_and_means(d_y, layout)
            torch.sum(sums, 0, out=d_bias)
            kernels.add_gradient(x, d_y, layout, d_weight)
            if number in means:
                torch.mm(sums.T, means[number], out=d_mixing)
                d_context = d_means @ mixing
            if number > 0:
                pressure, d_skip = (
                    pressures[number - 1] if is_pressed else None,
                    d_skips.pop(number - 1, None),
                )
                d_y = kernels.backward(d_y, weights[number], layout, x, d_context, pressure, d_skip)
        return d_flat, None, None, None, None, None


def outputs(network: Network, planes: Tensor, layout: Layout, *, is_pressed: bool = True) -> Outputs:
    """As the network's own, with `MOST_CELLS` for each board. Only pressed activity has a gradient."""
    (first, *specs), (weight, *parameters) = network.tower.specs, network.tower.parameters()
    # The kernels take channels in 32s. The planes stay integers, which 16-bit floats hold exactly.
    spare = -first.inputs % 32
    x = functional.pad(planes[:, : first.inputs], (0, spare)).to(FLOAT)
    flat = torch.cat(
        [each.flatten() for each in [functional.pad(weight / PLANE_ONE, (0, spare)), *parameters]]
    )
    specs.insert(0, first._replace(inputs=x.shape[1]))
    arguments = flat, x, layout, specs, flat.requires_grad, is_pressed
    found = _Tower.apply(*arguments)  # type: ignore[no-untyped-call]
    return network.heads(found[0].float(), layout.areas.clamp(min=1)[:, None], Features(*found))
