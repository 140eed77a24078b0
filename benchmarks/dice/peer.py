"""Answers one duel with a peer library, and prints the odds and the CPU time as JSON.

Usage: peer.py METHOD FACES FACES COUNT

Only the computation is timed: not the start of Python, the import or the printing.
"""

import importlib
import importlib.metadata
import json
import math
import sys
import time
from fractions import Fraction
from typing import Any

Ways = tuple[int, int, int]


def signs(die: Any) -> Ways:
    """The ways in which an icepool die is above, at and below zero."""
    return die.quantity(">", 0), die.quantity(0), die.quantity("<", 0)


def icepool_sums(icepool: Any, first: list[int], second: list[int], count: int) -> Ways:
    """Each side's sum, and then their difference, as a user would write it."""
    return signs(count @ icepool.Die(first) - count @ icepool.Die(second))


def icepool_compare(icepool: Any, first: list[int], second: list[int], count: int) -> Ways:
    """Each side's sum, compared without writing out their difference."""
    a, b = count @ icepool.Die(first), count @ icepool.Die(second)
    win, tie = (a > b).quantity(True), (a == b).quantity(True)
    return win, tie, a.denominator() * b.denominator() - win - tie


def flint_ways(flint: Any, first: list[int], second: list[int], count: int, truncate: bool) -> Ways:
    """The power of the difference die, with its common spacing and common factor divided out."""
    differences = [a - b for a in first for b in second]
    lowest = min(differences)
    spacing = math.gcd(*(difference - lowest for difference in differences))
    weights = [0] * ((max(differences) - lowest) // spacing + 1)
    for difference in differences:
        weights[(difference - lowest) // spacing] += 1
    common = math.gcd(*weights)
    die = flint.fmpz_poly([weight // common for weight in weights])
    last, remainder = divmod(-lowest * count, spacing)
    power = die.pow_trunc(count, last + 1) if truncate else die**count
    tie = 0 if remainder else int(power[last])
    not_won = int(sum(power[place] for place in range(last + 1)))
    return int(die(1) ** count) - not_won, tie, not_won - tie


def flint_power(flint: Any, first: list[int], second: list[int], count: int) -> Ways:
    """The whole power."""
    return flint_ways(flint, first, second, count, truncate=False)


def flint_truncated(flint: Any, first: list[int], second: list[int], count: int) -> Ways:
    """Only the coefficients up to a tie."""
    return flint_ways(flint, first, second, count, truncate=True)


METHODS = {
    "icepool-sums": ("icepool", "icepool", icepool_sums),
    "icepool-compare": ("icepool", "icepool", icepool_compare),
    "flint-power": ("python-flint", "flint", flint_power),
    "flint-truncated": ("python-flint", "flint", flint_truncated),
}


def main() -> None:
    """Runs the method that the arguments name."""
    sys.set_int_max_str_digits(0)
    package, module, method = METHODS[sys.argv[1]]
    first, second = ([int(face) for face in faces.split(",")] for faces in sys.argv[2:4])
    library = importlib.import_module(module)
    start = time.process_time()
    ways = method(library, first, second, int(sys.argv[4]))
    seconds = time.process_time() - start
    chances = [Fraction(part, sum(ways)) for part in ways]
    written = [f"{chance.numerator}/{chance.denominator}" for chance in chances]
    answer = dict(zip(("win", "tie", "lose"), written, strict=True))
    print(
        json.dumps(
            {
                **answer,
                "seconds": seconds,
                "version": importlib.metadata.version(package),
            }
        )
    )


if __name__ == "__main__":
    main()
