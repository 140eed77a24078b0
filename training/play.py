"""Self-play and rollouts on boards of many sizes, each with its share of the time."""

import secrets
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Lock

import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray

import network_file
import store
from device import Device
from parlor import _native, hex
from parlor.hex import Samples
from parlor.hex.self_play import Evaluate

# The boards, and each one's share of the time. There is no side 14: the yardstick tests on it how well the
# network carries over to a size that it has never seen.
SHARES = {
    "3x4": 0.01, "5": 0.05, "6x5": 0.05, "7": 0.5, "8": 1, "9x8": 0.3, "9": 4, "10": 2, "10x11": 0.6,
    "11": 24, "12": 3, "13": 27, "15": 7, "16": 1.5, "17": 8, "18": 1, "19": 21,
}  # fmt: skip
# Rollouts have this share of the time, on the boards that have at least MAIN_SHARE.
ROLLOUT_SHARE = 0.25
MAIN_SHARE = 4
# While a GPU evaluates one batch, the cores prepare others.
BATCHES_IN_FLIGHT = 3


@dataclass
class _Table:
    source: str
    pool: _native.Pool
    share: float
    seconds: float = 0
    is_busy: bool = False


def evaluator(network: hex.Network, device: Device) -> Evaluate | hex.Network:
    if not device.is_pytorch:
        return network
    model = network_file.load(network).to(device.torch)

    @torch.no_grad()
    def evaluate(boards: NDArray[np.int8]) -> tuple[ArrayLike, ArrayLike, ArrayLike]:
        outputs = model(torch.from_numpy(hex.planes(boards)).to(device.torch), device)
        return outputs.policy.cpu().numpy(), outputs.value.cpu().numpy(), outputs.move_value.cpu().numpy()

    return evaluate


class Games:
    """Unfinished games go on from one call of `play` to the next."""

    def __init__(
        self,
        shares: Mapping[str, float],
        visits: int,
        openings: Mapping[str, Sequence[hex.Game]],
        device: Device,
    ) -> None:
        def table(source: str, size: str, share: float, visits: int | None) -> _Table:
            # Fewer games on a board with little time, or none of them would end.
            games = max(
                round(device.games * share / max(shares.values())), device.games // 16, device.threads
            )
            pool = _native.Pool(size, games, visits, openings.get(size, []), secrets.randbits(64))
            return _Table(source, pool, share)

        self._tables = [table("games", size, share, visits) for size, share in shares.items()]
        odds = ROLLOUT_SHARE / (1 - ROLLOUT_SHARE)
        main = {size: share for size, share in shares.items() if share >= MAIN_SHARE}
        self._tables += [table("rollouts", size, odds * share, None) for size, share in main.items()]
        self._threads = min(BATCHES_IN_FLIGHT, len(self._tables)) if device.is_pytorch else 1
        self._lock = Lock()

    def play(self, evaluate: Evaluate | hex.Network, seconds: float) -> dict[str, list[Samples]]:
        """The samples of the games that have ended, by their source."""
        end = time.monotonic() + seconds

        def work() -> None:
            while (start := time.monotonic()) < end:
                with self._lock:
                    idle = (table for table in self._tables if not table.is_busy)
                    table = min(idle, key=lambda table: table.seconds / table.share)
                    table.is_busy = True
                table.pool.advance(evaluate)
                table.seconds += time.monotonic() - start
                table.is_busy = False

        with ThreadPoolExecutor(self._threads) as threads:
            try:
                for run in [threads.submit(work) for _ in range(self._threads)]:
                    run.result()
            finally:
                end = 0
        found: dict[str, list[Samples]] = {"games": [], "rollouts": []}
        for table in self._tables:
            found[table.source] += [store.compact(Samples(**arrays)) for arrays in table.pool.take_samples()]
        return found
