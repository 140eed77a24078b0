"""SOAP (Vyas and others, arXiv 2409.11321): Adam in the eigenbases of the gradient's two covariances.

Positions cost far more than optimiser steps here, and neighbouring taps are strongly correlated, which is
where such a preconditioner pays.
"""

from collections.abc import Callable, Iterable
from typing import Any

import torch
from torch import Tensor

MOMENTUM = 0.93
SECOND_MOMENT = 0.99
# The steps between two updates of an eigenbasis.
REFRESH = 25


def _eigenbasis(covariance: Tensor) -> Tensor:
    jitter = 1e-6 * covariance.diagonal().mean() + 1e-30
    identity = torch.eye(len(covariance), device=covariance.device)
    basis: Tensor = torch.linalg.eigh((covariance + jitter * identity).double()).eigenvectors.flip(1).float()
    return basis


class Soap(torch.optim.Optimizer):
    def __init__(self, parameters: Iterable[Tensor], lr: float, weight_decay: float) -> None:
        super().__init__(parameters, {"lr": lr, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self, closure: Callable[[], float] | None = None) -> Any:
        for group in self.param_groups:
            for parameter in group["params"]:
                update = self._update(self.state[parameter], parameter.grad.flatten(1))
                parameter.mul_(1 - group["lr"] * group["weight_decay"])
                parameter.sub_(update.view_as(parameter), alpha=group["lr"])

    @staticmethod
    def _update(state: dict[str, Any], gradient: Tensor) -> Tensor:
        if not state:
            state.update(steps=0, mean=torch.zeros_like(gradient), square=torch.zeros_like(gradient))
            state.update(
                rows=gradient.new_zeros([len(gradient)] * 2),
                columns=gradient.new_zeros([gradient.shape[1]] * 2),
            )
        state["steps"] = steps = state["steps"] + 1
        state["rows"].addmm_(gradient, gradient.T, beta=SECOND_MOMENT)
        state["columns"].addmm_(gradient.T, gradient, beta=SECOND_MOMENT)
        state["mean"].lerp_(gradient, 1 - MOMENTUM)
        # The first gradients only find the bases.
        if steps <= REFRESH // 2:
            if steps == REFRESH // 2:
                state.update(left=_eigenbasis(state["rows"]), right=_eigenbasis(state["columns"]))
            return torch.zeros_like(gradient)

        left, right = state["left"], state["right"]
        state["square"].lerp_((left.T @ gradient @ right).square(), 1 - SECOND_MOMENT)
        spread = (state["square"] / (1 - SECOND_MOMENT ** (steps - REFRESH // 2))).sqrt() + 1e-8
        update: Tensor = left @ (left.T @ state["mean"] @ right / spread).clamp(-1, 1) @ right.T
        if steps % REFRESH == 0:
            # One round of power iteration, with the eigenvalues kept in falling order.
            for axis, (basis, covariance) in enumerate([("left", "rows"), ("right", "columns")]):
                image = state[covariance] @ state[basis]
                order = (image * state[basis]).sum(0).argsort(descending=True)
                state["square"] = state["square"].index_select(axis, order)
                state[basis] = torch.linalg.qr(image[:, order]).Q
        return update
