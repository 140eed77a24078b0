"""`convolution(relu(x))` over a cell and its six neighbours.

Tensors are indexed by position, row, column and channel.
On an x86 processor the work goes to `crates/hex-gradients`, which skips the inputs that are not positive.
Elsewhere, a GPU included, it is PyTorch's dense convolution.
"""

import ctypes
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

TAPS = 7
# The outputs that the library works on at once.
GROUP = 16


@dataclass
class Activity:
    """For each position and input channel, over the board."""

    mean: Tensor  # of relu(x)
    density: Tensor  # the share of positive inputs


class Sparse(torch.autograd.Function):
    library: ctypes.CDLL | None = None

    @staticmethod
    def _call(name: str, x: Tensor, outputs: int, *tensors: Tensor) -> None:
        assert all(each.is_contiguous() and each.data_ptr() % 64 == 0 for each in tensors)
        shape = (ctypes.c_size_t * 5)(*x.shape, outputs)
        getattr(Sparse.library, name)(shape, *(ctypes.c_void_p(each.data_ptr()) for each in (x, *tensors)))

    @staticmethod
    def forward(context: Any, x: Tensor, weights: Tensor, bias: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        y = x.new_empty(*x.shape[:3], len(bias))
        sums, counts = x.new_zeros(len(x), x.shape[3]), x.new_zeros(len(x), x.shape[3])
        Sparse._call("forward", x, len(bias), weights, bias, y, sums, counts)
        context.save_for_backward(x, weights)
        context.mark_non_differentiable(counts)
        return y, sums, counts

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        x, weights = context.saved_tensors
        d_y, d_sums = (gradient.contiguous() for gradient in gradients[:2])
        found = torch.empty_like(x), torch.zeros_like(weights), x.new_zeros(d_y.shape[3])
        Sparse._call("backward", x, d_y.shape[3], weights, d_y, d_sums, *found)
        return found


def use_library(folder: Path) -> bool:
    """Loads the library from Cargo's output folder. False if it has no code for this processor."""
    files = [path for path in folder.glob("*hex_gradients.*") if path.suffix in (".so", ".dylib", ".dll")]
    if not files:
        raise SystemExit(f"{folder} has no hex_gradients library: build parlor-hex-gradients")
    library = ctypes.CDLL(str(files[0].resolve()))
    if hasattr(library, "is_supported"):
        library.is_supported.restype = ctypes.c_bool
        Sparse.library = library if library.is_supported() else None
    return Sparse.library is not None


class HexConvolution(nn.Module):
    def __init__(self, inputs: int, outputs: int, gain: float) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(outputs, TAPS, inputs) * gain * (2 / (TAPS * inputs)) ** 0.5)
        self.bias = nn.Parameter(torch.zeros(outputs))

    def forward(self, x: Tensor) -> tuple[Tensor, Activity]:
        return self.sparse(x) if Sparse.library and x.is_cpu else self.dense(x)

    def dense(self, x: Tensor) -> tuple[Tensor, Activity]:
        # The taps are a 3x3 kernel without its first and last corner.
        kernel = torch.unflatten(functional.pad(self.weight, (0, 0, 1, 1)), 1, (3, 3)).permute(0, 3, 1, 2)
        active = x.relu()
        y = functional.conv2d(active.permute(0, 3, 1, 2), kernel, self.bias, padding=1).permute(0, 2, 3, 1)
        return y, Activity(active.mean((1, 2)), (x > 0).float().mean((1, 2)))

    def sparse(self, x: Tensor) -> tuple[Tensor, Activity]:
        # The library takes input channels in eights.
        spare = -x.shape[3] % 8
        x, weight = (functional.pad(each, (0, spare)) if spare else each for each in (x, self.weight))
        # An input is scattered through the mirror image of the taps with which an output gathers.
        weights = torch.unflatten(weight.flip(1), 0, (-1, GROUP)).permute(0, 3, 2, 1).contiguous()
        y, sums, counts = Sparse.apply(x.contiguous(), weights, self.bias.clone())  # type: ignore[no-untyped-call]
        cells = x.shape[1] * x.shape[2]
        return y, Activity(*(total[:, : self.weight.shape[2]] / cells for total in (sums, counts)))
