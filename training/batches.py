"""What a step learns from: games, and beside them a teacher's opinions and rollouts of openings."""

from collections import defaultdict, deque
from collections.abc import Generator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import count

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

import store
from device import Device
from parlor import hex
from parlor.hex import Samples

# The batches of a step by their source. The games make up for a source that is missing.
SOURCES = {"games": 4, "teacher": 3, "rollouts": 1}
BATCHES_A_STEP = sum(SOURCES.values())
STEPS_AHEAD = 2


@dataclass
class Batch:
    """As `hex.Samples`, but with the cells of a board in one row."""

    planes: Tensor  # position, row, column, plane
    occupied: Tensor
    policy: Tensor
    move_value: Tensor
    owner: Tensor
    value: Tensor
    value_weight: Tensor
    policy_weight: Tensor
    reply: Tensor

    @staticmethod
    def of(samples: Samples, turned: NDArray[np.bool_], device: torch.device) -> "Batch":
        """Those samples that are `turned` get a half turn."""

        def cells(array: NDArray[np.generic]) -> NDArray[np.generic]:
            flat = array.reshape(len(array), -1)
            return np.where(turned[:, None], flat[:, ::-1], flat)

        def tensor(array: NDArray[np.generic]) -> Tensor:
            return torch.from_numpy(array).to(device)

        boards = cells(samples.boards)
        reply = np.where(turned & (samples.reply >= 0), boards.shape[1] - 1 - samples.reply, samples.reply)
        return Batch(
            tensor(hex.planes(boards.reshape(samples.boards.shape))),
            tensor(boards) != 0,
            tensor(cells(samples.policy)).float(),
            tensor(cells(samples.move_value)).float(),
            tensor(cells(samples.owner)).long(),
            tensor(samples.value),
            tensor(samples.value_weight),
            tensor(samples.policy_weight),
            tensor(reply).long(),
        )


class Deck:
    """Samples to draw from, each in proportion to its frequency. No array is copied."""

    def __init__(self, parts: Sequence[Samples], *, held_out: bool = False) -> None:
        weights = [part.frequency * (store.is_held_out(part) == held_out) for part in parts]
        # With very few games, none can be spared.
        if not any(each.any() for each in weights):
            weights = [part.frequency for part in parts]
        groups = defaultdict(list)
        for part, weight in zip(parts, weights, strict=True):
            groups[part.boards.shape[1:]].append((part, weight))
        # For each shape: its parts, where each starts, and the running total of their weights.
        self._shapes = [
            (
                [part for part, _ in group],
                np.cumsum([0, *(len(part) for part, _ in group)]),
                np.concatenate([weight for _, weight in group]).cumsum(dtype=np.float64),
            )
            for group in groups.values()
        ]
        totals = np.array([running[-1] for _, _, running in self._shapes])
        self._shares = totals / totals.sum()

    def draw(self, positions: int, random: np.random.Generator, device: torch.device) -> Batch:
        parts, starts, running = self._shapes[random.choice(len(self._shapes), p=self._shares)]
        rows = np.searchsorted(running, random.random(positions) * running[-1], side="right")
        owners = np.searchsorted(starts, rows, side="right") - 1
        chosen = [
            store.select(parts[part], rows[owners == part] - starts[part]) for part in np.unique(owners)
        ]
        return Batch.of(store.by_shape(chosen)[0], random.random(positions) < 0.5, device)


def steps(
    samples: Mapping[str, Sequence[Samples]], device: Device, seed: int, mix: Mapping[str, int] = SOURCES
) -> Generator[list[Batch], None, None]:
    """The batches of each step, drawn while earlier ones are learned."""
    decks = {name: Deck(parts) for name, parts in samples.items() if parts}
    order = [decks.get(name) or decks["games"] for name, batches in mix.items() for _ in range(batches)]

    def step(number: int) -> list[Batch]:
        random = np.random.default_rng([seed, number])
        return [deck.draw(device.positions_a_batch, random, device.torch) for deck in order]

    with ThreadPoolExecutor(STEPS_AHEAD) as readers:
        coming = deque(readers.submit(step, number) for number in range(STEPS_AHEAD))
        for number in count(STEPS_AHEAD):
            coming.append(readers.submit(step, number))
            yield coming.popleft().result()


def held_out(
    samples: Mapping[str, Sequence[Samples]], device: Device, batches: int
) -> dict[str, list[Batch]]:
    """For each source, the same batches whenever the samples are the same."""
    decks, random = (
        {name: Deck(parts, held_out=True) for name, parts in samples.items() if parts},
        np.random.default_rng(0),
    )
    return {
        name: [deck.draw(device.positions_a_batch, random, device.torch) for _ in range(batches)]
        for name, deck in decks.items()
    }
