"""Embeds a network, but only if it wins a sequential test against the embedded one at equal time."""

import argparse
import json
import os
import shlex
import subprocess
from pathlib import Path

import files
import fixture
from parlor import hex

NETWORKS = Path(__file__).parent.parent / "crates/hex-net/networks"
TEST = ["--size=13", "--sprt=0,20", "--json"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("network", type=Path)
    add("--parlor", type=shlex.split, default="target/release/parlor", help="the program that plays the test")
    add("--time", type=float, default=0.02, help="seconds a move")
    add("--games", type=int, default=2000, help="the most games")
    add(
        "--jobs", type=int, default=min(os.cpu_count() or 1, 64), help="games at a time [default: one a core]"
    )
    add("--into", type=Path, default=NETWORKS, help="the folder of the embedded networks")
    options = parser.parse_args()

    challenger, embedded = hex.Network(options.network), options.into / "player.safetensors"
    htp = [*options.parlor, "hex", "htp", "--threads=1", f"--time={options.time}"]
    engines = [shlex.join([*htp, f"--network={path}"]) for path in (options.network, embedded)]
    effort = [f"--games={options.games}", f"--jobs={options.jobs}"]
    match = [*options.parlor, "hex", "match", *engines, *TEST, *effort]
    result = json.loads(subprocess.check_output(match))
    print(json.dumps({key: result[key] for key in ("distinct_games", "elo", "elo_interval", "sprt")}))
    if result["sprt"] != "accepted":
        raise SystemExit(f"{challenger.name} has not won its test, and is not embedded")
    if hex.Network(options.network).name != challenger.name:
        raise SystemExit(f"{options.network} changed during the test: test a copy of it")
    with files.replacing(embedded) as file:
        file.write(bytes(challenger))
    fixture.write(challenger, options.into)
    print(f"{challenger.name} is embedded. Build again, and quote the test in the commit.")


if __name__ == "__main__":
    main()
