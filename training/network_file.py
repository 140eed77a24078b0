"""The network's file, which the engine embeds and from which training goes on.

Little-endian: `PHEXNET1`, the number of blocks as a `u32`, then `f32`s. First come the ranges of each
convolution, from which the engine chooses its integer scales: the largest input, then the largest sum
of each output channel. The parameters follow in the order of `Network.parameters()`.
"""

import struct
from collections.abc import Iterable
from pathlib import Path

import torch
from torch import Tensor, nn

from model import CHANNELS, Network

MAGIC = b"PHEXNET1"
# Clipping the rarest inputs buys finer steps for all the others.
CLIPPED_SHARE = 2e-5


def _ranges(network: Network, inputs: Iterable[Tensor]) -> Tensor:
    layers: list[nn.Module] = list(network.convolutions())
    tops: list[list[Tensor]] = [[] for _ in layers]
    sums = torch.zeros(len(layers), CHANNELS)

    def observe(layer: nn.Module, arguments: tuple[Tensor], output: Tensor) -> None:
        index, values = layers.index(layer), arguments[0].flatten()
        tops[index].append(values.topk(1 + int(len(values) * CLIPPED_SHARE)).values[-1])
        largest = (output - layer.get_parameter("bias")[:, None, None]).abs().amax((0, 2, 3))
        sums[index] = sums[index].maximum(largest)

    hooks = [layer.register_forward_hook(observe) for layer in layers]
    with torch.no_grad():
        for planes in inputs:
            network(planes)
    for hook in hooks:
        hook.remove()
    largest_inputs = torch.stack([torch.stack(top).mean() for top in tops])
    largest_inputs[0] = 1.0  # The input planes arrive as integers already.
    return torch.cat([largest_inputs[:, None], sums], 1).flatten()


def save(network: Network, inputs: Iterable[Tensor], path: Path) -> None:
    """Writes the network with its ranges on `inputs`, replacing the file whole."""
    parameters = nn.utils.parameters_to_vector(network.parameters()).detach()
    numbers = torch.cat([_ranges(network, inputs), parameters]).numpy().astype("<f4")
    draft = path.with_suffix(".draft")
    draft.write_bytes(MAGIC + struct.pack("<I", len(network.blocks)) + numbers.tobytes())
    draft.replace(path)


def load(path: Path) -> Network:
    data = path.read_bytes()
    if not data.startswith(MAGIC) or len(data) < 16 or len(data) % 4:
        raise SystemExit(f"{path} is not a network file")
    network = Network(struct.unpack_from("<I", data, len(MAGIC))[0])
    numbers = torch.frombuffer(bytearray(data[len(MAGIC) + 4 :]), dtype=torch.float32)
    parameters = numbers[len(network.convolutions()) * (1 + CHANNELS) :]
    if len(parameters) != sum(parameter.numel() for parameter in network.parameters()):
        raise SystemExit(f"{path} has the wrong length for its number of blocks")
    nn.utils.vector_to_parameters(parameters, network.parameters())
    return network
