"""Plays and trains for --minutes, on all cores and on a GPU if there is one.

Everything lives in one folder, and a second call goes on where the first one stopped:

    games/, rollouts/    samples of self-play; files from other machines may be copied in between two calls
    teacher/, openings/  optional: opinions to learn from, and games to start in; see katahex.py
    latest.safetensors   the average of the newest weights
    player.safetensors   the network that plays: the first one, until the latest has overtaken it
    students/            the network and the trainer's state of each of the --students
    learner.pt           the trainer's whole state
    results.jsonl        one line for each generation
"""

import argparse
from pathlib import Path

import cpu_loop
import device as devices
import gpu.loop
import shape


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("folder", type=Path, help="where samples and networks are kept")
    add("--minutes", type=float, required=True, help="how long to go on")
    add("--start", type=Path, help="the first network of a new folder [default: the embedded one]")
    add("--shape", help=f"the shape that a new folder trains [default: the first network's]. {shape.NAMES}")
    add("--sizes", nargs="+", help="play on these boards alone, like 9 or 6x5 [default: from 3x4 to 19x19]")
    add("--visits", type=int, default=96, help="visits of a full search in self-play")
    add("--turn", type=float, default=120, help="the most seconds of play between two turns of training")
    add("--reuse", type=float, default=4, help="how often each position is trained on")
    add("--window", type=int, default=500_000, help="the fewest of the newest positions to draw from")
    add("--rate", type=float, default=0.3, help="a factor on the learning rates; 1 suits a new network")
    add("--final-rate", type=float, help="go evenly to this factor by the end of --minutes")
    add(
        "--students",
        nargs="+",
        default=[],
        metavar="SHAPE",
        help="on a GPU: smaller networks that copy the player",
    )
    add("--distil", type=float, default=0.25, help="a student's samples for each of the player's evaluations")
    devices.add_arguments(parser)
    options = parser.parse_args()
    device = devices.choose(options)
    if options.students and not device.is_pytorch:
        parser.error("--students needs a GPU; without one, use distil.py")
    try:
        (gpu.loop if device.is_pytorch else cpu_loop).Loop(options, device).run()
    except KeyboardInterrupt:
        raise SystemExit("stopped; the same command goes on from the last generation") from None


if __name__ == "__main__":
    main()
