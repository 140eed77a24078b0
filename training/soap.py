"""SOAP (Vyas and others, arXiv 2409.11321): Adam in the eigenbases of the gradient's two covariances.

Positions cost far more than optimiser steps here, and neighbouring taps are strongly correlated, which is
where such a preconditioner pays. Parameters of one shape are updated together, and a step has no branches,
so that a GPU can replay it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

import torch
from torch import Tensor

MOMENTUM = 0.93
SECOND_MOMENT = 0.99
# So many steps only find the first bases.
FIRST_STEPS = 12
SIDES = [("left", "rows"), ("right", "columns")]


def _eigenbases(covariances: Tensor) -> Tensor:
    jitter = 1e-6 * covariances.diagonal(dim1=1, dim2=2).mean(1) + 1e-30
    identity = torch.eye(covariances.shape[1], device=covariances.device)
    bases: Tensor = torch.linalg.eigh((covariances + jitter[:, None, None] * identity).double()).eigenvectors
    return bases.flip(2)


class Soap(torch.optim.Optimizer):
    """Call `refresh` after each step."""

    def __init__(self, parameters: Iterable[Tensor], lr: float | Tensor, weight_decay: float) -> None:
        by_shape = defaultdict(list)
        for parameter in parameters:
            by_shape[parameter.shape].append(parameter)
        super().__init__(
            [{"params": each} for each in by_shape.values()], {"lr": lr, "weight_decay": weight_decay}
        )
        for first, *others in by_shape.values():
            count, rows, columns = 1 + len(others), len(first), first[0].numel()
            shapes = dict.fromkeys(SIDES[0], (rows, rows)) | dict.fromkeys(SIDES[1], (columns, columns))
            # `weight` is that of all the terms in `square`.
            shapes |= {"mean": (rows, columns), "square": (rows, columns), "weight": (1, 1)}
            self.state[first] = {name: first.new_zeros(count, *shape) for name, shape in shapes.items()}

    @torch.no_grad()
    def step(self, closure: Callable[[], float] | None = None) -> Any:
        for group in self.param_groups:
            parameters = group["params"]
            state, gradient = (
                self.state[parameters[0]],
                torch.stack([each.grad for each in parameters]).flatten(2),
            )
            state["rows"].baddbmm_(gradient, gradient.mT, beta=SECOND_MOMENT)
            state["columns"].baddbmm_(gradient.mT, gradient, beta=SECOND_MOMENT)
            state["mean"].lerp_(gradient, 1 - MOMENTUM)
            left, right = state["left"], state["right"]
            state["square"].lerp_((left.mT @ gradient @ right).square(), 1 - SECOND_MOMENT)
            state["weight"].mul_(SECOND_MOMENT).add_(1 - SECOND_MOMENT)
            spread = (state["square"] / state["weight"]).sqrt() + 1e-8
            update = left @ (left.mT @ state["mean"] @ right / spread).clamp(-1, 1) @ right.mT
            old = torch.stack(parameters)
            change = group["lr"] * update.view_as(old).add(old, alpha=group["weight_decay"])
            torch._foreach_sub_(parameters, change.unbind())

    @torch.no_grad()
    def refresh(self, steps: int, interval: int) -> None:
        """Brings the bases up to date if that is due after so many `steps`."""
        for state in self.state.values():
            for axis, (basis, covariance) in enumerate(SIDES, 1):
                if steps == FIRST_STEPS:
                    state[basis].copy_(_eigenbases(state[covariance]))
                    state["weight"].zero_()
                elif steps > FIRST_STEPS and steps % interval == 0:
                    # One round of power iteration, with the eigenvalues kept in falling order.
                    image = (state[covariance].double() @ state[basis].double()).float()
                    order = (image * state[basis]).sum(1).argsort(descending=True)
                    state["square"].copy_(state["square"].take_along_dim(order.unsqueeze(3 - axis), axis))
                    state[basis].copy_(torch.linalg.qr(image.take_along_dim(order[:, None], 2)).Q)
