"""Games on boards of all sizes, whose questions the GPU answers as one packed row."""

import random
from collections.abc import Mapping, Sequence

import torch
from torch import Tensor

import distillation
import play
from gpu import packed
from gpu.layout import Layout, length_for
from gpu.replay import EMPTY_PLANE
from gpu.streams import Stream
from losses import ILLEGAL
from model import Network
from parlor import _native, hex
from parlor._native import PLANES

# Rollouts have this share of the cells. It is less than on a processor, since there are games enough.
ROLLOUT_SHARE = 0.06


def area_of(size: str) -> int:
    board = hex.Game(size)
    return board.rows * board.columns


class Actor:
    """It plays with the network's weights as they are at each moment."""

    def __init__(
        self,
        network: Network,
        shares: Mapping[str, float],
        cells: int,
        visits: int,
        openings: Mapping[str, Sequence[hex.Game]],
        seed: int | None = None,
    ) -> None:
        seeds = random.Random(seed)
        self._network, device, areas = network, network.calibration.device, []
        self._pools: list[tuple[str, _native.Pool]] = []
        for source, size, share in play.schedule(shares, ROLLOUT_SHARE):
            games, effort = (
                max(round(share * cells / area_of(size)), 1),
                visits if source == "games" else None,
            )
            self._pools.append(
                (source, _native.Pool(size, games, effort, openings.get(size, []), seeds.getrandbits(64)))
            )
            areas += games * [area_of(size)]
        self.games, self._cells, length = len(areas), sum(areas), length_for(sum(areas))
        self._areas = torch.tensor(areas, device=device)
        # Each is one array, since every copy has a fixed cost.
        self._question_sizes, answer_sizes = [length * PLANES, self.games], [length, self.games, length]
        self._questions = torch.ones(
            sum(self._question_sizes), dtype=torch.uint8, pin_memory=device.type == "cuda"
        )
        self._answers = torch.zeros(sum(answer_sizes), pin_memory=device.type == "cuda")
        answers = [each.numpy() for each in torch.split(self._answers, answer_sizes)]
        planes, columns = (each.numpy() for each in torch.split(self._questions, self._question_sizes))
        self._arguments = [pool for _, pool in self._pools], answers, planes, columns
        self._asked, self._stream = self._questions.to(device), Stream(device)
        self._replay = self._stream.record(self._evaluate)

    @torch.no_grad()
    def _evaluate(self) -> None:
        planes, columns = torch.split(self._asked, self._question_sizes)
        self._planes, self._columns = planes.view(-1, PLANES), columns.long()
        self._layout = Layout(self._areas, self._columns, len(self._planes))
        self._outputs = found = packed.outputs(self._network, self._planes, self._layout)
        self._answered = torch.cat(
            [self._layout.pack(found.policy), found.value, self._layout.pack(found.move_value)]
        )

    def advance(self) -> None:
        """One evaluation for each game."""
        _native.exchange(*self._arguments)
        with self._stream.chosen():
            self._asked.copy_(self._questions, non_blocking=True)
            self._replay()
            self._answers.copy_(self._answered, non_blocking=True)
        self._stream.wait()

    def take_samples(self) -> dict[str, list[hex.Samples]]:
        return play.take_samples(self._pools)

    def leaves(self) -> dict[str, Tensor]:
        """The network's last answers, as samples for `Replay.add` from which a smaller one can learn."""
        layout, outputs, cells = self._layout, self._outputs, self._cells
        with self._stream.chosen():
            occupied = layout.unpack(self._planes[:, EMPTY_PLANE] == 0, True)
            policy = layout.pack(outputs.policy.masked_fill(occupied, ILLEGAL).softmax(1))[:cells]
            found = distillation.targets(policy, outputs.value, layout.pack(outputs.move_value)[:cells]) | {
                "planes": self._planes[:cells],
                "area": self._areas,
                "columns": self._columns,
                "held_out_frequency": torch.zeros_like(outputs.value),
            }
        self._stream.wait()
        return found
