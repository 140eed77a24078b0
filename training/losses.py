"""How far the network's outputs are from a batch's targets."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from batches import Batch
from device import Device
from model import Network, Outputs

WEIGHTS = {"policy": 1.0, "value": 2.5, "owner": 1.0, "reply": 0.15, "move value": 1.0}
ILLEGAL = -1e4
# A teacher lists its likeliest moves, so no other has more than the last of them, nor more than this.
MOST_UNLISTED = 0.2


def _policy(logits: Tensor, batch: Batch) -> Tensor:
    """Cross-entropy, in which the moves without a share count as one move that has the rest.

    One of them that takes too much of the rest is pushed back, as cross-entropy would push it.
    """
    logs = logits.log_softmax(1)
    loss, rest = -(batch.policy * logs).sum(1), 1 - batch.policy.sum(1)
    others = logs.masked_fill(batch.policy > 0, ILLEGAL)
    most = batch.policy.masked_fill(batch.policy == 0, 1).amin(1, keepdim=True).clamp(max=MOST_UNLISTED)
    excess = (others - most.log()).relu()
    loss = loss + (rest > 0.002) * ((most * (excess.expm1() - excess)).sum(1) - rest * others.logsumexp(1))
    return (loss * batch.policy_weight).mean()


def _move_value(logits: Tensor, batch: Batch) -> Tensor:
    """A move counts by the root of its share, since likely moves were searched most."""
    weights = (batch.move_value >= 0) * (batch.policy + 0.02).sqrt()
    weights /= weights.sum(1, keepdim=True).clamp(min=1e-6)
    targets = batch.move_value.clamp(min=0)
    return functional.binary_cross_entropy_with_logits(logits, targets, weights, reduction="sum") / len(
        logits
    )


def measure(outputs: Outputs, batch: Batch) -> dict[str, Tensor]:
    """The losses of `WEIGHTS`, and figures that are only reported."""
    known = batch.owner >= 0
    policy, reply = (
        logits.masked_fill(batch.occupied, ILLEGAL) for logits in (outputs.policy, outputs.reply)
    )
    owners = outputs.owner.transpose(1, 2).log_softmax(1).gather(1, (batch.owner * known)[:, None])[:, 0]
    return {
        "policy": _policy(policy, batch),
        "value": functional.binary_cross_entropy_with_logits(outputs.value, batch.value, batch.value_weight),
        "owner": -(owners * known).sum() / known.sum().clamp(min=1),
        "reply": functional.cross_entropy(reply, batch.reply, ignore_index=-1, reduction="sum") / len(reply),
        "move value": _move_value(outputs.move_value, batch),
        "best move": (policy.argmax(1) == batch.policy.argmax(1)).float().mean(),
        "value error": (outputs.value.sigmoid() - batch.value).abs().mean(),
    }


def total(figures: dict[str, Tensor]) -> Tensor:
    return torch.stack([weight * figures[name] for name, weight in WEIGHTS.items()]).sum()


@torch.no_grad()
def evaluate(network: Network, batches: Sequence[Batch], device: Device) -> dict[str, float]:
    return summarize([measure(network(batch.planes, device), batch) for batch in batches])


def summarize(figures: Sequence[dict[str, Tensor]]) -> dict[str, float]:
    means = {name: torch.stack([each[name] for each in figures]).mean() for name in figures[0]}
    return {name: round(mean.item(), 4) for name, mean in {"total": total(means), **means}.items()}
