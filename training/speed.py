"""Times the gradients of some shapes on one core: by the trainer's own code, and by PyTorch."""

import argparse
import time

import torch

import device
import shape
from model import Network
from parlor import _native

BATCHES = 8


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="+", help=shape.NAMES)
    names = parser.parse_args().shapes
    own = device.choose(argparse.Namespace(threads=1, pytorch=False))
    ways = {"own": own, "32-bit": None, "16-bit": device.Device(own.torch, is_pytorch=True, threads=1)}
    planes = torch.randint(_native.PLANE_ONE, (32, 13, 13, _native.PLANES), dtype=torch.uint8)
    for name in names:
        network, seconds = Network(shape.parse(name)), dict.fromkeys(ways, 0.0)
        for batch in range(BATCHES + 1):
            for way, place in ways.items():
                start, outputs = time.process_time(), network(planes, place)
                (outputs.value.sum() + outputs.policy.sum() + outputs.features.activities.sum()).backward()
                # The first batch only warms up.
                seconds[way] += (time.process_time() - start) * (batch > 0)
        rates = ", ".join(f"{way} {BATCHES * len(planes) / spent:.0f}" for way, spent in seconds.items())
        print(f"{name}, positions of 13x13 a second: {rates}")


if __name__ == "__main__":
    main()
