"""Self-play for your own network: Rust searches many games at once, and your function evaluates them."""

import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from parlor._native import Game, Network, Pool

Evaluate = Callable[[NDArray[np.int8]], tuple[ArrayLike, ArrayLike] | tuple[ArrayLike, ArrayLike, ArrayLike]]


@dataclass(frozen=True)
class Samples:
    """Positions with what a network should learn from them, game by game.

    A board is as its mover sees it: transposed for White, so that the mover always joins the top and
    bottom rows. The first four arrays have the shape (n, rows, columns), and the others (n,).
    Chances are the mover's.
    """

    boards: NDArray[np.int8]
    """1 for the mover's stone, -1 for the opponent's, and 0 for none."""
    policy: NDArray[np.floating]
    """Each move's share after the search."""
    move_value: NDArray[np.floating]
    """The chance after each move, or -1 if it was not searched."""
    owner: NDArray[np.int8]
    """What an empty cell holds at the end: 0 for nothing, 1 the mover's stone, 2 the opponent's; else -1."""
    value: NDArray[np.float32]
    """The search's chance, corrected by the searches that followed and by the result."""
    value_weight: NDArray[np.float32]
    """How far to trust the value; less in the opening."""
    policy_weight: NDArray[np.float32]
    """How far to trust the policy; less after a fast search."""
    reply: NDArray[np.int16]
    """The opponent's next move as `row * columns + column`, or -1."""
    frequency: NDArray[np.float32]
    """How often to draw it, beside the others."""
    move_number: NDArray[np.int16]
    """The moves made before it."""
    opening: NDArray[np.uint32]
    """A hash of its game's first five moves, by which to hold games out."""

    def __len__(self) -> int:
        return len(self.value)


class SelfPlay:
    """So many `games` at once on one board. They go on from one call of `play` to the next.

    A move in doubt gets a search of about `visits`, and others a fifth of that. Half of the games start
    somewhere in one of the `openings`, if there are any, and the rest from random stones.
    """

    def __init__(
        self,
        size: int | tuple[int, int] | str = 11,
        *,
        games: int = 256,
        visits: int = 64,
        openings: Sequence[Game] = (),
        seed: int | None = None,
    ) -> None:
        self._pool = Pool(size, games, visits, openings, secrets.randbits(64) if seed is None else seed)

    def play(
        self,
        evaluate: Evaluate | Network,
        *,
        positions: int | None = None,
        seconds: float | None = None,
    ) -> list[Samples]:
        """Plays until finished games hold so many `positions`, or until the `seconds` have passed.

        `evaluate` gets boards as in `Samples`. It returns the logits of the moves, in the same shape, and
        for each board the logit of a win for its mover. It may add a third array, with the logit of that win
        after each move, which helps the search. A `Network` evaluates them without calling Python.

        There is one `Samples` for each shape of board that the movers saw: one on a square board, and two
        on any other. If `evaluate` raises an error, or on Ctrl-C, the next call goes on from there.
        """
        if positions is None and seconds is None:
            raise ValueError("say how long to play: give positions, seconds or both")
        start = time.monotonic()
        while True:
            waiting = self._pool.advance(evaluate)
            if (positions is not None and waiting >= positions) or (
                seconds is not None and time.monotonic() - start >= seconds
            ):
                return [Samples(**arrays) for arrays in self._pool.take_samples()]
