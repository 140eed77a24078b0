"""Values for the positions just off a teacher's lines.

A network that learns only the lines gives milder chances beside them, where it has seen only its own quick
games. The side that is behind then gains in a search by leaving the lines, and every chance drifts to 50%.
"""

from dataclasses import replace

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

import store
from device import Device
from losses import ILLEGAL
from model import Network
from parlor import hex
from parlor.hex import Samples

# The moves of an excursion.
LENGTH = 6
# With each of them, this share of the teacher's opinion gives way to the network's.
FADING = 0.1


def of(opinions: Samples, excursions: int, network: Network, device: Device, seed: int) -> Samples:
    """The candidates' positions, and those of so many excursions. None is twice there, or in `opinions`."""
    random, children = np.random.default_rng(seed), _children(opinions)
    (known,) = store.by_shape([opinions, children])
    starts = store.select(known, random.permutation(len(known))[:excursions])
    further = _excursions(starts, network, device, random) if excursions else []
    (found,) = store.by_shape([children, *further])
    seen, is_new = {*map(_key, opinions.boards)}, np.zeros(len(found), bool)
    for row, key in enumerate(map(_key, found.boards)):
        is_new[row] = key not in seen
        seen.add(key)
    return store.select(found, is_new)


def _key(board: NDArray[np.int8]) -> bytes:
    """The same for a board's half turn."""
    return min(board.tobytes(), board[::-1, ::-1].tobytes())


def _after(samples: Samples, cells: NDArray[np.integer], chances: NDArray[np.floating]) -> Samples:
    """The positions after one move each, which has this chance for its mover. Only their values count."""
    rows, columns = np.divmod(cells, samples.boards.shape[2])
    boards = np.ascontiguousarray(-samples.boards.transpose(0, 2, 1))
    boards[np.arange(len(samples)), columns, rows] = -1
    return replace(
        samples,
        boards=boards,
        policy=np.zeros(boards.shape, np.float16),
        move_value=np.full(boards.shape, -1, np.float16),
        value=1 - chances.astype(np.float32),
        policy_weight=np.zeros_like(samples.policy_weight),
        frequency=np.ones_like(samples.frequency),
        move_number=samples.move_number + 1,
    )


def _children(opinions: Samples) -> Samples:
    chances = opinions.move_value.reshape(len(opinions), -1)
    rows, cells = np.nonzero(chances >= 0)
    return _after(store.select(opinions, rows), cells, chances[rows, cells])


def advantages(policy: Tensor, move_value: Tensor) -> Tensor:
    """The logits by which each move beats the policy's favourites."""
    favour = policy.square()
    return move_value - (favour * move_value).sum(1, keepdim=True) / favour.sum(1, keepdim=True)


@torch.no_grad()
def _evaluate(boards: NDArray[np.int8], network: Network, device: Device) -> list[Tensor]:
    """The policy, the value's logit, and the moves' advantages."""
    found = []
    for batch in np.array_split(boards, -(-len(boards) // device.positions_a_batch)):
        outputs = network(torch.from_numpy(hex.planes(batch)).to(device.torch), device)
        policy = outputs.policy.cpu().masked_fill(torch.from_numpy(batch != 0).flatten(1), ILLEGAL).softmax(1)
        found.append((policy, outputs.value.cpu(), advantages(policy, outputs.move_value.cpu())))
    return [torch.cat(parts) for parts in zip(*found, strict=True)]


def _excursions(
    samples: Samples, network: Network, device: Device, random: np.random.Generator
) -> list[Samples]:
    """The policy plays on. A value is the teacher's, less what the network thinks each move loses."""
    found, (policy, _, advantage) = [], _evaluate(samples.boards, network, device)
    for _ in range(LENGTH):
        cells = (policy / torch.from_numpy(random.exponential(size=policy.shape))).argmax(1)
        logits = torch.from_numpy(samples.value).logit() + advantage[torch.arange(len(cells)), cells]
        samples = _after(samples, cells.numpy(), logits.sigmoid().numpy())
        policy, own, advantage = _evaluate(samples.boards, network, device)
        samples = replace(samples, value=(-logits).lerp(own, FADING).sigmoid().numpy())
        found.append(samples)
    return found
