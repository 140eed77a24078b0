"""Measures PyTorch's batched one-thread rate for a network, to set beside `parlor hex bench`."""

import argparse
import time
from pathlib import Path

import torch

import network_file
from model import PLANES

SECONDS = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", type=Path)
    network = network_file.load(parser.parse_args().network)
    torch.set_num_threads(1)
    for count in (8, 32, 128):
        planes = torch.rand(count, 11, 11, PLANES)
        with torch.inference_mode():
            network(planes)
            start, done = time.process_time(), 0
            while (elapsed := time.process_time() - start) < SECONDS:
                network(planes)
                done += count
        print(f"batches of {count}: {done / elapsed:.0f} evaluations a CPU second on 11x11")


if __name__ == "__main__":
    main()
