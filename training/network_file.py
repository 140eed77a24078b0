"""A network's file, which the engine reads and from which training goes on; see `docs/training.md`."""

import copy
from collections.abc import Sequence
from itertools import count, takewhile
from pathlib import Path

import safetensors.torch
import torch

import files
from batches import Batch
from model import Network
from parlor import _native, hex
from quantization import Observer
from shape import Spec


@torch.no_grad()
def save(network: Network, samples: Sequence[Batch], path: Path) -> None:
    """Writes the network, rounded to suit the samples, whole or not at all."""
    network = copy.deepcopy(network)
    observers = [Observer(layer) for layer in network.tower.layers()]
    outputs = [network(batch.planes).value for batch in samples]
    if not all(each.isfinite().all() for each in [*outputs, *network.parameters()]):
        raise SystemExit(f"the training has diverged, so {path} is left as it was")
    tensors = network.state_dict()
    for number, (observer, spec) in enumerate(zip(observers, network.tower.specs, strict=True)):
        # The input planes arrive as integers already.
        parts = observer.quantize(observer.largest_input() if number else 1)
        if spec.skip is not None:
            parts["skip"] = torch.tensor(spec.skip)
        tensors |= {f"tower.{number}.{name}": tensor for name, tensor in parts.items()}
    unsealed = safetensors.torch.save({name: each.cpu().contiguous() for name, each in tensors.items()})
    with files.replacing(path) as file:
        file.write(_native.seal_network(unsealed))


def load(source: hex.Network) -> Network:
    """The floats for which the engine's integers stand."""
    tensors, specs = safetensors.torch.load(bytes(source)), []
    for layer in takewhile(lambda layer: f"{layer}.weight" in tensors, map("tower.{}".format, count())):
        weight, skip = tensors[f"{layer}.weight"], tensors.pop(f"{layer}.skip", None)
        steps = tensors.pop(f"{layer}.output_scale") * tensors.pop(f"{layer}.input_scale")
        tensors[f"{layer}.weight"] = weight * steps[:, None, None]
        outputs, taps, inputs = weight.shape
        has_context = f"{layer}.context" in tensors
        specs.append(Spec(taps, inputs, outputs, has_context, None if skip is None else int(skip)))
    network = Network(specs)
    network.load_state_dict(tensors)
    return network


def load_clipping(source: hex.Network) -> Network:
    """As `load`, but it clips as the engine does, which shows on boards unlike any in training."""
    network, tensors = load(source), safetensors.torch.load(bytes(source))
    for number, layer in enumerate(network.tower.layers()):
        largest = _native.PLANE_ONE / tensors[f"tower.{number}.input_scale"]
        # In place, so that the layer's context sees the same inputs.
        layer.register_forward_pre_hook(lambda _, inputs, largest=largest: inputs[0].clamp_(max=largest))
    return network
