"""The network's file, which the engine embeds and from which training goes on.

Little-endian: `PHEXNET2`; the blocks, channels and input planes as `u32`s; then 16-bit floats. First come the
ranges of each convolution, from which the engine chooses its integer scales: the largest input, then the
largest sum of each output channel. The parameters follow in the order of `Network.parameters()`.

A `PHEXNET1` file gives only its blocks, has 32-bit floats, and has the shape below.
"""

import copy
import struct
from pathlib import Path

import numpy
import torch
from torch import Tensor, nn

import losses
from batches import Batch
from model import Network, Shape
from quantization import Calibration

MAGIC = b"PHEXNET2"
FIRST_MAGIC = b"PHEXNET1"
FIRST_SHAPE = {"channels": 32, "planes": 24, "cell_outputs": 4, "pools": 2}


def _check(numbers: Tensor, path: Path) -> Tensor:
    if not numbers.half().isfinite().all():
        raise SystemExit(f"the training has diverged, so {path} is left as it was")
    return numbers


@torch.no_grad()
def save(network: Network, samples: dict[str, list[Batch]], path: Path) -> dict[str, dict[str, float]]:
    """Writes the network, rounded to suit the samples, whole or not at all. Returns its losses on each."""
    network = copy.deepcopy(network)
    stem, *others = (Calibration(layer) for layer in network.convolutions())
    figures = {name: losses.evaluate(network, batches) for name, batches in samples.items() if batches}
    _check(torch.cat([each.sums for each in (stem, *others)]), path)
    # The input planes arrive as integers already.
    ranges = [stem.round_layer(stem.sums.new_ones(()))]
    ranges += [each.round_layer(each.largest_input()) for each in others]
    numbers = _check(torch.cat([*ranges, nn.utils.parameters_to_vector(network.parameters())]), path).cpu()
    shape, draft = network.shape, path.with_suffix(".draft")
    header = MAGIC + struct.pack("<3I", shape.blocks, shape.channels, shape.planes)
    draft.write_bytes(header + numbers.numpy().astype("<f2").tobytes())
    draft.replace(path)
    return figures


def load(path: Path) -> Network:
    data = path.read_bytes()
    if not data.startswith((MAGIC, FIRST_MAGIC)) or len(data) < 20:
        raise SystemExit(f"{path} is not a network file")
    blocks, channels, planes = struct.unpack_from("<3I", data, len(MAGIC))
    if data.startswith(MAGIC):
        shape, body, kind = Shape(blocks, channels, planes), data[20:], "<f2"
    else:
        shape, body, kind = Shape(blocks, **FIRST_SHAPE), data[12:], "<f4"
    network = Network(shape)
    ranges = len(network.convolutions()) * (1 + shape.channels)
    if len(body) != numpy.dtype(kind).itemsize * (
        ranges + sum(parameter.numel() for parameter in network.parameters())
    ):
        raise SystemExit(f"{path} has the wrong length for its shape")
    numbers = torch.from_numpy(numpy.frombuffer(body, kind).astype("f4"))
    nn.utils.vector_to_parameters(numbers[ranges:], network.parameters())
    return network.grown(Shape(shape.blocks, shape.channels, shape.planes))
