"""The network's stem and residual blocks, of convolutions over a cell and its six neighbours.

Tensors are indexed by position, row, column and channel. On an x86 processor the work of training goes to
`crates/hex-gradients`. Elsewhere, a GPU included, it is PyTorch's own.
"""

import ctypes
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

TAPS = 7


class Features(NamedTuple):
    """The last block's output, and two averages by block, position, convolution and input channel."""

    trunk: Tensor
    means: Tensor  # of relu(x)
    densities: Tensor  # the share of positive inputs


class HexConvolution(nn.Module):
    """`convolution(relu(x))`."""

    def __init__(self, inputs: int, outputs: int, gain: float) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(outputs, TAPS, inputs) * gain * (2 / (TAPS * inputs)) ** 0.5)
        self.bias = nn.Parameter(torch.zeros(outputs))

    def forward(self, x: Tensor) -> Tensor:
        # The taps are a 3x3 kernel without its first and last corner.
        kernel = torch.unflatten(functional.pad(self.weight, (0, 0, 1, 1)), 1, (3, 3)).permute(0, 3, 1, 2)
        return functional.conv2d(x.relu().permute(0, 3, 1, 2), kernel, self.bias, padding=1).permute(
            0, 2, 3, 1
        )


class Block(nn.Module):
    """A residual block. The mean over the board tells each cell how the whole game stands."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.context = nn.Parameter(torch.zeros(channels, channels))
        self.first = HexConvolution(channels, channels, 1.0)
        self.second = HexConvolution(channels, channels, 0.0)

    def forward(self, trunk: Tensor) -> Features:
        mean = trunk.relu().mean((1, 2))
        hidden = self.first(trunk) + functional.linear(mean, self.context)[:, None, None]
        means = torch.stack([mean, hidden.relu().mean((1, 2))], 1)
        densities = torch.stack([(x > 0).float().mean((1, 2)) for x in (trunk, hidden)], 1)
        return Features(trunk + self.second(hidden), means[None], densities[None])


def _addresses(tensors: Iterable[Tensor]) -> list[ctypes.c_void_p]:
    return [ctypes.c_void_p(each.data_ptr()) for each in tensors]


class Native(torch.autograd.Function):
    """The whole tower in one call. The library's source gives the tensors' layout, and all are contiguous."""

    library: ctypes.CDLL | None = None

    @staticmethod
    def _call(name: str, shape: object, shared: Iterable[Tensor], *own: Tensor) -> None:
        addresses = _addresses(shared)
        getattr(Native.library, name)(shape, (ctypes.c_void_p * len(addresses))(*addresses), *_addresses(own))

    @staticmethod
    def forward(
        context: Any, planes: Tensor, parameters: Tensor, channels: int, blocks: int
    ) -> tuple[Tensor, ...]:
        assert Native.library is not None
        context.shape = (ctypes.c_size_t * 6)(*planes.shape, channels, blocks)
        inputs = (blocks, len(planes), 2)
        words = torch.empty(*inputs, Native.library.places(context.shape), channels, dtype=torch.int16)
        trunk = torch.empty(*planes.shape[:3], channels)
        means, densities = torch.empty(*inputs, channels), torch.empty(*inputs, channels)
        shared = (planes, parameters, words, torch.empty(inputs), means, densities)
        Native._call("forward", context.shape, shared, trunk)
        context.save_for_backward(*shared)
        context.mark_non_differentiable(densities)
        return trunk, means, densities

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        d_trunk = gradients[0].clone(memory_format=torch.contiguous_format)
        d_parameters = torch.zeros_like(context.saved_tensors[1])
        Native._call(
            "backward", context.shape, context.saved_tensors, d_trunk, gradients[1].contiguous(), d_parameters
        )
        return None, d_parameters, None, None


def use_library(folder: Path) -> bool:
    """Loads the library from Cargo's output folder. False if it has no code for this processor."""
    files = [path for path in folder.glob("*hex_gradients.*") if path.suffix in (".so", ".dylib", ".dll")]
    if not files:
        raise SystemExit(f"{folder} has no hex_gradients library: build parlor-hex-gradients")
    library = ctypes.CDLL(str(files[0].resolve()))
    if hasattr(library, "is_supported"):
        library.is_supported.restype, library.places.restype = ctypes.c_bool, ctypes.c_size_t
        Native.library = library if library.is_supported() else None
    return Native.library is not None


class Tower(nn.Module):
    def __init__(self, planes: int, channels: int, blocks: int) -> None:
        super().__init__()
        self.stem = HexConvolution(planes, channels, 0.7)
        self.blocks = nn.ModuleList(Block(channels) for _ in range(blocks))

    def forward(self, planes: Tensor) -> Features:
        """Only training is native: a network's file is written from what PyTorch's layers see."""
        is_native = Native.library and planes.is_cpu and torch.is_grad_enabled()
        return self.native(planes) if is_native else self.layered(planes)

    def layered(self, planes: Tensor) -> Features:
        trunk, means, densities = self.stem(planes), [], []
        for block in self.blocks:
            trunk, mean, density = block(trunk)
            means.append(mean)
            densities.append(density)
        return Features(trunk, torch.cat(means), torch.cat(densities))

    def native(self, planes: Tensor) -> Features:
        parameters = nn.utils.parameters_to_vector(self.parameters())
        sizes = len(self.stem.bias), len(self.blocks)
        return Features(*Native.apply(planes.contiguous(), parameters, *sizes))  # type: ignore[no-untyped-call]
