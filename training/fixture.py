"""PyTorch's outputs for the embedded network, to which a Rust test holds the engine."""

import json
import random
from pathlib import Path

import torch
from torch import Tensor

import network_file
from model import Network
from parlor import hex

# Sizes, and the stones to put on each.
CASES = [
    ("1", 0), ("3", 1), ("3x4", 2), ("7x5", 7), ("7", 10), ("9", 15),
    ("11", 0), ("11", 9), ("11", 24), ("13", 31), ("6x14", 5), ("19", 40),
]  # fmt: skip


@torch.no_grad()
def logits(network: Network, game: hex.Game) -> tuple[Tensor, float]:
    """That of each cell, by row and column of the real board, and that of the mover's win."""
    is_white = game.to_move == "white"
    board = -game.board().T if is_white else game.board()
    outputs = network(torch.from_numpy(hex.planes(board[None])))
    policy = outputs.policy.view(board.shape)
    return policy.T if is_white else policy, outputs.value.item()


def legal_logits(policy: Tensor, game: hex.Game) -> dict[str, float]:
    return dict(zip(game.legal_moves(), policy[torch.from_numpy(game.board() == 0)].tolist(), strict=True))


def write(source: hex.Network, folder: Path) -> None:
    network, draws, lines = network_file.load_clipping(source), random.Random(0), []
    for size, stones in CASES:
        game = hex.Game(size)
        while len(game.moves) < stones:
            moves = legal_logits(logits(network, game)[0], game)
            game.play(draws.choice(sorted(moves, key=moves.__getitem__)[-3:]))
            if game.winner:
                game.undo()
                break
        policy, value = logits(network, game)
        rounded = {cell: round(logit, 2) for cell, logit in legal_logits(policy, game).items()}
        case = {"size": size, "moves": game.moves, "value": round(value, 3), "policy": rounded}
        lines.append(json.dumps(case, separators=(",", ":")) + "\n")
    (folder / "pytorch-outputs.jsonl").write_text("".join(lines))
