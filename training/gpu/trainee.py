"""A learner whose whole step, from drawing a batch to averaging the weights, is one CUDA graph."""

from collections.abc import Mapping

import torch

import losses
from gpu import packed
from gpu.layout import MOST_CELLS, length_for
from gpu.replay import Replay
from gpu.streams import Stream
from learner import Learner
from model import Network

# The steps between two updates of SOAP's eigenbases, which take as long as several steps.
REFRESH = 100
REPORTED_BATCHES = 4


class Trainee:
    def __init__(
        self, learner: Learner, replay: Replay, counts: Mapping[str, int], cells: int, *, is_pressed: bool
    ) -> None:
        """A batch has so many samples of each source, as far as they fit in the `cells`."""
        self.learner, self.counts, self.owed = learner, counts, 0.0
        self._replay, self._length, self._is_pressed = replay, length_for(cells), is_pressed
        device = learner.device.torch
        self._noise = torch.zeros(2, sum(counts.values()), dtype=torch.float64, device=device)
        self._random, self._stream = torch.Generator(device), Stream(device)
        self._random.seed()
        # PyTorch loads its linear algebra at the first use, which fails if that is in two threads at once.
        torch.linalg.qr(torch.eye(2, device=device))
        learner.prepare(0)
        self._step = self._stream.record(self._learn)

    def _learn(self) -> None:
        batch, layout = self._replay.draw(self.counts, self._noise, self._length)
        outputs = packed.outputs(self.learner.network, batch.planes, layout, is_pressed=self._is_pressed)
        self.learner.update(self.learner.add_gradients(outputs, batch, 1))

    def step(self, rate: float) -> None:
        with self._stream.chosen():
            self._noise.uniform_(generator=self._random)
            self.learner.prepare(rate)
            self._step()
            self._stream.wait()
            self.learner.finish(self._noise.shape[1], REFRESH)


@torch.no_grad()
def evaluate(
    network: Network, replay: Replay, source: str, count: int, *, held_out: bool
) -> dict[str, float]:
    """The losses on batches of `count`, which are the same as long as the samples are."""
    device, figures = network.calibration.device, []
    random = torch.Generator(device).manual_seed(0)
    for noise in torch.rand(REPORTED_BATCHES, 2, count, dtype=torch.float64, device=device, generator=random):
        batch, layout = replay.draw({source: count}, noise, length_for(count * MOST_CELLS), held_out=held_out)
        figures.append(losses.measure(packed.outputs(network, batch.planes, layout), batch))
    return losses.summarize(figures)
