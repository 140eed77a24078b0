"""Trains the network on files of games, for a given amount of CPU time."""

import argparse
import time
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

import batches
import network_file
from batches import OCCUPIED, Batch
from model import Network

BLOCKS = 6
MUON_RATE = 0.02
ADAM_RATE = 0.003
WARM_UP_STEPS = 30
# The weights of the policy, value and owner losses.
LOSS_WEIGHTS = torch.tensor([1.0, 1.5, 1.0])
POSITIONS_A_STEP = 128
# Small batches stay in the processor's cache, so a step adds up several. Shorter floats leave room for more.
POSITIONS_A_BATCH = {torch.float32: 32, torch.bfloat16: 64}
REPORT_SECONDS = 300
HELD_OUT_BATCHES = 100


def measure(network: Network, batch: Batch, precision: torch.dtype = torch.float32) -> Tensor:
    """The policy, value and owner losses, and the share of positions whose best move is right."""
    with torch.autocast("cpu", enabled=precision == torch.bfloat16):
        outputs = network(batch.planes)
    moves, owners, value = (output.float() for output in outputs)
    moves = moves.masked_fill(batch.owner == OCCUPIED, -1e4)
    return torch.stack(
        [
            -(batch.policy * moves.log_softmax(1)).sum(1).mean(),
            functional.binary_cross_entropy_with_logits(value, batch.value, batch.value_weight),
            functional.cross_entropy(owners.transpose(1, 2), batch.owner, ignore_index=OCCUPIED),
            (moves.argmax(1) == batch.policy.argmax(1)).float().mean(),
        ]
    )


def describe(figures: Sequence[Tensor]) -> str:
    policy, value, owner, accuracy = torch.stack(list(figures)).mean(0).tolist()
    return f"policy {policy:.3f} value {value:.4f} owner {owner:.3f} best move {accuracy:.1%}"


def optimizers(network: Network) -> list[torch.optim.Optimizer]:
    kernels = [layer.weight for layer in network.convolutions()]
    others = [p for p in network.parameters() if all(p is not kernel for kernel in kernels)]
    return [
        torch.optim.Muon(kernels, lr=MUON_RATE, weight_decay=0.02),
        torch.optim.AdamW(others, lr=ADAM_RATE, weight_decay=0.01, fused=True),
    ]


def train(
    network: Network, source: Iterator[Batch], seconds: float, rate: float, precision: torch.dtype
) -> Iterator[str]:
    """Lowers the learning rate linearly to zero, and yields a report now and then."""
    steppers = optimizers(network)
    batches_a_step = POSITIONS_A_STEP // POSITIONS_A_BATCH[precision]
    start, steps, reports = time.process_time(), 0, 0
    figures: list[Tensor] = []
    while (elapsed := time.process_time() - start) < seconds:
        steps += 1
        for batch in islice(source, batches_a_step):
            measured = measure(network, batch, precision)
            torch.autograd.backward(measured[:3] @ LOSS_WEIGHTS / batches_a_step)
            figures.append(measured.detach())
        scale = rate * min(steps / WARM_UP_STEPS, 1 - elapsed / seconds)
        for stepper in steppers:
            stepper.param_groups[0]["lr"] = stepper.defaults["lr"] * scale
            stepper.step()
            stepper.zero_grad()
        if elapsed > (reports + 1) * REPORT_SECONDS:
            reports += 1
            yield f"{elapsed:.0f} s, {steps * POSITIONS_A_STEP} positions: {describe(figures)}"
            figures.clear()
    yield f"done, {steps * POSITIONS_A_STEP} positions"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="+", type=Path, help="files of games")
    parser.add_argument("--out", type=Path, required=True, help="the network file to write")
    parser.add_argument("--start", type=Path, help="a network file to go on from")
    parser.add_argument("--blocks", type=int, help=f"residual blocks [default: as at the start, or {BLOCKS}]")
    parser.add_argument("--minutes", type=float, default=40, help="CPU time to train for")
    parser.add_argument("--rate", type=float, default=1, help="a factor on the learning rates")
    parser.add_argument(
        "--bfloat16", action="store_true", help="quicker where the processor has AVX-512 BF16"
    )
    parser.add_argument("--lab", type=Path, default=Path("target/release/hex-lab"))
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(options.seed)
    network = network_file.load(options.start) if options.start else Network(BLOCKS)
    network.resize(options.blocks or len(network.blocks))
    precision = torch.bfloat16 if options.bfloat16 else torch.float32
    size = f"--positions={POSITIONS_A_BATCH[precision]}"
    with batches.stream(options.lab, options.games, size, "--held-out") as source:
        held_out = list(islice(source, HELD_OUT_BATCHES))
    with batches.stream(options.lab, options.games, size, f"--seed={options.seed}") as source:
        for report in train(network, source, options.minutes * 60, options.rate, precision):
            with torch.no_grad():
                checked = describe([measure(network, batch) for batch in held_out])
            print(f"{report}; held out: {checked}", flush=True)
            network_file.save(network, (batch.planes for batch in held_out), options.out)


if __name__ == "__main__":
    main()
