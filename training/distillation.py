"""What a student learns from a larger network's answers."""

import torch
from torch import Tensor

# A network's chances have none of the luck of a game, so they weigh this much more.
VALUE_WEIGHT = 3
# The value after a less likely move is not passed on, since it was hardly ever searched.
LEAST_SHARE = 0.002
# How often a decided position is drawn, beside an even one.
DECIDED_FREQUENCY = 0.3


def targets(policy: Tensor, value: Tensor, move_value: Tensor) -> dict[str, Tensor]:
    """Fields of `hex.Samples`, from the moves' shares and the logits of the values."""
    chance, one = value.sigmoid(), torch.ones_like(value)
    return {
        "policy": policy,
        "move_value": move_value.sigmoid().masked_fill(policy < LEAST_SHARE, -1),
        "owner": torch.full_like(policy, -1, dtype=torch.int8),
        "reply": torch.full_like(value, -1, dtype=torch.int16),
        "value": chance,
        "value_weight": VALUE_WEIGHT * one,
        "policy_weight": one,
        "frequency": DECIDED_FREQUENCY + (1 - DECIDED_FREQUENCY) * 4 * chance * (1 - chance),
    }
