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
from model import Network, Outputs
from shape import Spec
from soap import Soap

RATE = 0.003
# The steps between two updates of SOAP's eigenbases.
REFRESH = 25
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
        # What changes from step to step is in tensors, so that a GPU can replay an update.
        self._rate, self._share, self._density = (torch.zeros((), device=device.torch) for _ in range(3))
        kernels = [layer.weight for layer in network.tower.layers()]
        others = [each for each in network.parameters() if all(each is not kernel for kernel in kernels)]
        self.soap = Soap(kernels, lr=RATE, weight_decay=0.05)
        self.adam = torch.optim.AdamW(others, lr=RATE, betas=(0.9, 0.99), weight_decay=0.01, fused=True)
        self.steps, self.positions = 0, 0
        self.widths = [spec.inputs // 2 for spec in network.tower.specs[1:]]
        # Turns a row of numbers by layer and pair into each layer's mean.
        blocks = (torch.full((width, 1), 1 / width) for width in self.widths)
        self.layer_means = torch.block_diag(*blocks).to(device.torch)  # type: ignore[no-untyped-call]

    def step(self, batches: Sequence[Batch], rate: float) -> None:
        def add(batch: Batch) -> Tensor:
            return self.add_gradients(self.network(batch.planes, self.device), batch, 1 / len(batches))

        self.prepare(rate)
        largest_first = sorted(batches, key=lambda batch: batch.planes.numel(), reverse=True)
        self.update(torch.stack([*self.pool.map(add, largest_first)]).mean(0))
        self.finish(sum(len(batch.value) for batch in batches), REFRESH)

    def prepare(self, rate: float) -> None:
        """Sets the rates of the next update."""
        self._rate.fill_(RATE * rate * min((self.steps + 1) / WARM_UP_STEPS, 1))
        # Early weights are soon out of date, so the average starts short.
        self._share.fill_(max(1 / AVERAGED_STEPS, 9 / (9 + self.steps)))
        for group in self.soap.param_groups + self.adam.param_groups:
            group.update(lr=self._rate, capturable=self._rate.is_cuda)

    def add_gradients(self, outputs: Outputs, batch: Batch, weight: float) -> Tensor:
        """Returns the density of each pair of a convolution's inputs."""
        densities = outputs.features.densities.mean(0)
        means = outputs.features.activities.mean(0) @ self.layer_means
        # An L1 penalty, scaled in each layer so that its value is the density.
        shares = densities @ self.layer_means
        penalty = (means * shares * (shares > DENSITY) / (means.detach() + 1e-6)).mean()
        torch.autograd.backward(weight * (losses.total(losses.measure(outputs, batch)) + PRESSURE * penalty))
        return densities

    @torch.no_grad()
    def update(self, densities: Tensor) -> None:
        for optimizer in (self.soap, self.adam):
            optimizer.step()
            optimizer.zero_grad()
        raises = (REVIVAL / RATE * self._rate * (densities < LEAST_DENSITY))[:, None].expand(-1, 2).flatten()
        by_layer = zip(
            self.network.tower.layers(), torch.split(raises, [2 * n for n in self.widths]), strict=False
        )
        hidden: dict[Tensor, Tensor] = {
            layer.bias: each for layer, each in by_layer if layer.context is not None
        }
        torch._foreach_add_([*hidden], [*hidden.values()])
        means: list[Tensor] = [*self.average.parameters()]
        changes = torch._foreach_sub([*self.network.parameters()], means)
        torch._foreach_mul_(changes, self._share)
        torch._foreach_add_(means, changes)
        self._density.copy_(densities.mean())

    def finish(self, positions: int, refresh: int) -> None:
        """Counts an update. SOAP's bases are renewed after every `refresh` of them."""
        self.steps += 1
        self.positions += positions
        self.soap.refresh(self.steps, refresh)

    def report(self) -> dict[str, float]:
        return {"trained": self.positions, "density": round(self._density.item(), 3)}

    def _parts(self) -> list[torch.nn.Module | torch.optim.Optimizer]:
        return [self.network, self.average, self.soap, self.adam]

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
