"""A network in training: its optimisers, its averaged weights, and the pressure that keeps it sparse."""

import ctypes
import platform
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import torch
from torch import Tensor
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

import losses
import tower
from batches import DEVICE, Batch
from model import Network
from soap import Soap

SOAP_RATE = 0.003
ADAM_RATE = 0.003
WARM_UP_STEPS = 60
# The weights that play are an average over about 1 / (1 - this) steps, which does what a falling rate would.
AVERAGING = 0.998
# Small batches stay in a processor's cache, so a step adds up several.
BATCHES_A_STEP = 8
POSITIONS_A_BATCH = 32 if DEVICE.type == "cpu" else 256
# The positive inputs of a convolution, in each cell. Most of the engine's kernels skip the others, so
# their time is in proportion to this number times the width.
ACTIVE_CHANNELS = 11
# A hidden channel that is positive less often than this has its bias raised, so that none stays dead.
LEAST_DENSITY = 0.01
REVIVAL = 0.005
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3


def _prepare_thread() -> None:
    """A batch is too small to be split among cores."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)


def prepare(lab: Path) -> None:
    """Sets PyTorch up, with the library that was built beside `hex-lab`."""
    if not lab.is_file():
        raise SystemExit(f"{lab} is missing: run cargo build --release --workspace")
    tower.use_library(lab.parent)
    _prepare_thread()
    if platform.libc_ver()[0] == "glibc":
        # Freed tensors would go back to the system, and faulting them in again takes an eighth of the time.
        ctypes.CDLL(None).mallopt(M_TRIM_THRESHOLD, 1 << 30)
        ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 1 << 25)


class Learner:
    def __init__(self, network: Network, threads: int = 1) -> None:
        """The `threads` share the batches of a step."""
        self.network = network.to(DEVICE)
        self.pool = ThreadPoolExecutor(threads, initializer=_prepare_thread)
        averaging = get_ema_multi_avg_fn(AVERAGING)  # type: ignore[no-untyped-call, unused-ignore]
        self.average = AveragedModel(network, multi_avg_fn=averaging)
        kernels = [layer.weight for layer in network.convolutions()]
        others = [each for each in network.parameters() if all(each is not kernel for kernel in kernels)]
        self.optimizers: list[torch.optim.Optimizer] = [
            Soap(kernels, lr=SOAP_RATE, weight_decay=0.05),
            torch.optim.AdamW(others, lr=ADAM_RATE, betas=(0.9, 0.99), weight_decay=0.01, fused=True),
        ]
        self.steps, self.positions, self.pressure, self.density = 0, 0, 0.1, 0.0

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
            for layer, hidden in zip(self.network.convolutions()[1::2], densities[1::2], strict=True):
                layer.bias.add_(REVIVAL * rate * (hidden < LEAST_DENSITY))
        self.density = densities.mean().item()
        excess = self.density * self.network.shape.channels / ACTIVE_CHANNELS
        self.pressure = min(max(self.pressure * excess**0.03, 0.01), 1.0)
        self.average.update_parameters(self.network)

    def _add_gradients(self, batch: Batch, weight: float) -> Tensor:
        """Returns the density of each convolution's input channels."""
        outputs = self.network(batch.planes)
        means = outputs.features.means.mean((1, 3)).flatten()
        densities: Tensor = outputs.features.densities.mean(1).flatten(0, 1)
        # An L1 penalty, scaled in each layer so that its value is the density.
        penalty = (means * densities.mean(1) / (means.detach() + 1e-6)).mean()
        torch.autograd.backward(
            weight * (losses.total(losses.measure(outputs, batch)) + self.pressure * penalty)
        )
        return densities

    def player(self) -> Network:
        assert isinstance(self.average.module, Network)
        return self.average.module

    def report(self) -> dict[str, float]:
        return {
            "trained": self.positions,
            "density": round(self.density, 3),
            "pressure": round(self.pressure, 3),
        }

    def _parts(self) -> list[torch.nn.Module | torch.optim.Optimizer]:
        return [self.network, self.average, *self.optimizers]

    def save(self, path: Path) -> None:
        """Writes all that `restore` needs, replacing the file whole."""
        parts = [part.state_dict() for part in self._parts()]
        torch.save([parts, self.steps, self.positions, self.pressure], path.with_suffix(".draft"))
        path.with_suffix(".draft").replace(path)

    def restore(self, path: Path) -> None:
        parts, self.steps, self.positions, self.pressure = torch.load(path, map_location=DEVICE)
        for part, state in zip(self._parts(), parts, strict=True):
            part.load_state_dict(state)
