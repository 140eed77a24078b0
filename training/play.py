"""Self-play and rollouts on boards of many sizes, each with its share of the time."""

import secrets
import time
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import store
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
# The games that each thread plays at once on the main boards.
GAMES_A_THREAD = 4
# A short run has at least this many turns.
FEWEST_TURNS = 12


def shares(sizes: Sequence[str] | None) -> Mapping[str, float]:
    return dict.fromkeys(sizes, MAIN_SHARE) if sizes else SHARES


def openings(folder: Path) -> dict[str, list[hex.Game]]:
    """The games in the folder's `openings/`, by the name of their size."""
    found, paths = defaultdict(list), sorted((folder / "openings").glob("*"))
    for game in chain.from_iterable(hex.read(path, lines="many-games") for path in paths):
        found[str(game.rows) if game.rows == game.columns else f"{game.columns}x{game.rows}"].append(game)
    return found


def schedule(shares: Mapping[str, float], rollout_share: float) -> list[tuple[str, str, float]]:
    """Sources and sizes, with shares that add up to 1."""
    main = {size: share for size, share in shares.items() if share >= MAIN_SHARE}
    return [
        (source, size, whole * share / sum(sizes.values()))
        for source, sizes, whole in [("games", shares, 1 - rollout_share), ("rollouts", main, rollout_share)]
        for size, share in sizes.items()
    ]


def take_samples(pools: Iterable[tuple[str, _native.Pool]]) -> dict[str, list[Samples]]:
    """The samples of the games that have ended, by their source."""
    found: dict[str, list[Samples]] = {"games": [], "rollouts": []}
    for source, pool in pools:
        found[source] += [store.compact(Samples(**arrays)) for arrays in pool.take_samples()]
    return found


@dataclass
class _Table:
    source: str
    pool: _native.Pool
    share: float
    seconds: float = 0


class Games:
    """Games on the cores. Unfinished ones go on from one call of `play` to the next."""

    def __init__(
        self,
        shares: Mapping[str, float],
        visits: int,
        openings: Mapping[str, Sequence[hex.Game]],
        threads: int,
        games_a_thread: int = GAMES_A_THREAD,
        rollout_share: float = ROLLOUT_SHARE,
    ) -> None:
        tables, self._tables = schedule(shares, rollout_share), []
        for source, size, share in tables:
            # Fewer games on a board with little time, or none of them would end.
            games = max(round(games_a_thread * threads * share / max(each for *_, each in tables)), threads)
            effort = visits if source == "games" else None
            pool = _native.Pool(size, games, effort, openings.get(size, []), secrets.randbits(64))
            self._tables.append(_Table(source, pool, share))

    def play(self, network: hex.Network | Evaluate, seconds: float) -> dict[str, list[Samples]]:
        end = time.monotonic() + seconds
        while (start := time.monotonic()) < end:
            table = min(self._tables, key=lambda table: table.seconds / table.share)
            table.pool.advance(network)
            table.seconds += time.monotonic() - start
        return take_samples((table.source, table.pool) for table in self._tables)
