"""Writes PyTorch's outputs for the embedded network, to which a Rust test holds the engine."""

import argparse
import json
import subprocess
from pathlib import Path

import torch

import network_file
from model import INPUT_ONE

ENGINE = Path(__file__).parent.parent / "crates/hex-engine"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lab", type=Path, default=Path("target/release/hex-lab"))
    lab = parser.parse_args().lab.resolve()

    network = network_file.load(ENGINE / "network/hex.net")
    lines = []
    for line in subprocess.check_output([lab, "fixture-inputs"], text=True).splitlines():
        case = json.loads(line)
        planes = torch.tensor(case.pop("planes")).permute(2, 0, 1)[None] / INPUT_ONE
        with torch.no_grad():
            moves, _, value = network(planes)
        logits = dict(zip(case.pop("cells"), (round(logit, 2) for logit in moves[0].tolist()), strict=True))
        lines.append(json.dumps({**case, "value": round(value.item(), 3), "policy": logits}, separators=(",", ":")))
    (ENGINE / "network/pytorch-outputs.jsonl").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
