"""A network in training: its optimisers, its averaged weights, and the pressure that keeps it sparse."""

import copy
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import torch
from torch import Tensor

import losses
from batches import Batch
from device import Device, prepare_thread
from model import Network
from shape import Spec
from soap import Soap

SOAP_RATE = 0.003
ADAM_RATE = 0.003
WARM_UP_STEPS = 60
# The weights that play are an average over about this many steps, which does what a falling rate would.
AVERAGED_STEPS = 500
# The scattering kernels skip the pairs of inputs that are zero. So a convolution pays for its active pairs,
# if they are more than this share. Pressure on a sparser one saves little, and silences a new block.
DENSITY = 0.35
# The price of the mean density, in units of the loss.
PRESSURE = 0.2
# A pair of hidden channels that is active less often than this has its biases raised, to revive it.
LEAST_DENSITY = 0.01
REVIVAL = 0.005


class Learner:
    def __init__(self, network: Network, device: Device) -> None:
        self.network, self.device = network.to(device.torch), device
        self.average = copy.deepcopy(network).requires_grad_(False)
        # On a processor the threads share the batches of a step.
        threads = device.threads if device.torch.type == "cpu" else 1
        self.pool = ThreadPoolExecutor(threads, initializer=prepare_thread)
        kernels = [layer.weight for layer in network.tower.layers()]
        others = [each for each in network.parameters() if all(each is not kernel for kernel in kernels)]
        self.optimizers: list[torch.optim.Optimizer] = [
            Soap(kernels, lr=SOAP_RATE, weight_decay=0.05),
            torch.optim.AdamW(others, lr=ADAM_RATE, betas=(0.9, 0.99), weight_decay=0.01, fused=True),
        ]
        self.steps, self.positions, self.density = 0, 0, 0.0
        self.widths = [spec.inputs // 2 for spec in network.tower.specs[1:]]
        # Turns a row of numbers by layer and pair into each layer's mean.
        blocks = (torch.full((width, 1), 1 / width) for width in self.widths)
        self.layer_means = torch.block_diag(*blocks).to(device.torch)  # type: ignore[no-untyped-call]

    def step(self, batches: Sequence[Batch], rate: float) -> None:
        largest_first = sorted(batches, key=lambda batch: batch.planes.numel(), reverse=True)
        found = self.pool.map(lambda batch: self._add_gradients(batch, 1 / len(batches)), largest_first)
        densities = torch.stack(list(found)).mean(0)
        self.steps += 1
        self.positions += sum(len(batch.value) for batch in batches)
        for optimizer in self.optimizers:
            optimizer.param_groups[0]["lr"] = (
                optimizer.defaults["lr"] * rate * min(self.steps / WARM_UP_STEPS, 1)
            )
            optimizer.step()
            optimizer.zero_grad()
        with torch.no_grad():
            tower = self.network.tower
            for layer, spec, outputs in zip(
                tower.layers(), tower.specs, torch.split(densities, self.widths), strict=False
            ):
                if spec.has_context:
                    layer.bias.add_(REVIVAL * rate * (outputs < LEAST_DENSITY).repeat_interleave(2))
            # Early weights are soon out of date, so the average starts short.
            share = max(1 / AVERAGED_STEPS, 9 / (8 + self.steps))
            for mean, newest in zip(self.average.parameters(), self.network.parameters(), strict=True):
                mean.lerp_(newest, share)
        self.density = densities.mean().item()

    def _add_gradients(self, batch: Batch, weight: float) -> Tensor:
        """Returns the density of each pair of a convolution's inputs."""
        outputs = self.network(batch.planes, self.device)
        densities: Tensor = outputs.features.densities.mean(0)
        means = outputs.features.activities.mean(0) @ self.layer_means
        # An L1 penalty, scaled in each layer so that its value is the density.
        shares = densities @ self.layer_means
        penalty = (means * shares * (shares > DENSITY) / (means.detach() + 1e-6)).mean()
        torch.autograd.backward(weight * (losses.total(losses.measure(outputs, batch)) + PRESSURE * penalty))
        return densities

    def report(self) -> dict[str, float]:
        return {"trained": self.positions, "density": round(self.density, 3)}

    def _parts(self) -> list[torch.nn.Module | torch.optim.Optimizer]:
        return [self.network, self.average, *self.optimizers]

    def state(self) -> dict[str, Any]:
        """All that `restored` needs."""
        return {
            "specs": [tuple(spec) for spec in self.network.tower.specs],
            "parts": [part.state_dict() for part in self._parts()],
            "counts": (self.steps, self.positions),
        }

    @staticmethod
    def restored(state: dict[str, Any], device: Device) -> "Learner":
        learner = Learner(Network([Spec(*spec) for spec in state["specs"]]), device)
        for part, saved in zip(learner._parts(), state["parts"], strict=True):
            part.load_state_dict(saved)
        learner.steps, learner.positions = state["counts"]
        return learner
