"""Writes PyTorch's outputs for the embedded network, to which a Rust test holds the engine."""

import argparse
import json
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch

import network_file
from model import INPUT_ONE

FOLDER = Path(__file__).parent.parent / "crates/hex-engine/network"
Case = dict[str, Any]
# Processors differ in the last digits, and the file is rounded.
TOLERANCE = 0.02


def outputs(lab: Path) -> Iterator[Case]:
    network = network_file.load(FOLDER / "hex.net")
    for line in subprocess.check_output([lab, "fixture-inputs"], text=True).splitlines():
        case = json.loads(line)
        planes = torch.tensor(case.pop("planes"))[None] / INPUT_ONE
        with torch.no_grad():
            found = network(planes)
        logits = dict(
            zip(case.pop("cells"), (round(logit, 2) for logit in found.policy[0].tolist()), strict=True)
        )
        yield {**case, "value": round(found.value.item(), 3), "policy": logits}


def agree(first: Case, second: Case) -> bool:
    if (first["size"], first["moves"]) != (second["size"], second["moves"]):
        return False
    a, b = ([case["value"], *case["policy"].values()] for case in (first, second))
    return all(abs(x - y) < TOLERANCE for x, y in zip(a, b, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lab", type=Path, default=Path("target/release/hex-lab"))
    parser.add_argument("--check", action="store_true", help="only check that the file is up to date")
    options = parser.parse_args()

    cases, path = list(outputs(options.lab.resolve())), FOLDER / "pytorch-outputs.jsonl"
    if not options.check:
        path.write_text("".join(json.dumps(case, separators=(",", ":")) + "\n" for case in cases))
    stored = map(json.loads, path.read_text().splitlines())
    if not all(agree(*pair) for pair in zip(cases, stored, strict=True)):
        raise SystemExit(f"{path} is stale: run this without --check")


if __name__ == "__main__":
    main()
