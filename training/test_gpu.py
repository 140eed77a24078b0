"""The code for a GPU, held to that for a processor. Without a GPU, Triton interprets its kernels."""

import importlib.util
import os
import unittest
from dataclasses import replace
from itertools import pairwise
from unittest import mock

import numpy as np
import torch

import losses
import network_file
import store
from batches import Batch
from gpu import packed
from gpu.actor import Actor
from gpu.layout import Layout, length_for
from gpu.replay import Replay
from parlor import hex
from test_tower import random_network, random_planes

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
# That of 16-bit floats, in which some inputs near zero are turned on or off, or else of 32-bit ones.
TOLERANCE = 0.15 if DEVICE.type == "cuda" else 0.002
SIZES = [(1, 1), (4, 3), (19, 19), (1, 5), (6, 1), (5, 7)]


def games(size, positions=30):
    parts = hex.SelfPlay(size, games=2, visits=4, seed=1).play(hex.Network(), positions=positions)
    return [store.compact(replace(part, opening=np.full(len(part), 256))) for part in parts]


class Gpu(unittest.TestCase):
    def setUp(self):
        torch.manual_seed(0)

    def assert_near(self, found, expected, tolerance=TOLERANCE):
        self.assertLessEqual((found.cpu() - expected).norm(), tolerance * expected.norm())

    def assert_packed_is_layered(self, name, sizes):
        network, boards = random_network(name), [random_planes(1, *size) for size in sizes]
        length = length_for(sum(rows * columns for rows, columns in sizes))
        # The last board does not fit.
        rows, columns = torch.tensor([*sizes, (19, 19)], device=DEVICE).T
        layout, row = Layout(rows * columns, columns, length), random_planes(length)
        cells = torch.cat([board.flatten(0, 2) for board in boards])
        row[: len(cells)] = cells
        expected = [network(board) for board in boards]
        d_policy, d_activity = (
            torch.randn(len(cells)),
            100 * torch.randn(expected[0].features.activities.numel()),
        )
        policy, value = (
            torch.cat([each.policy[0] for each in expected]),
            torch.cat([each.value for each in expected]),
        )
        activity = sum(each.features.activities[0] * each.policy.numel() / length for each in expected)
        loss = policy @ d_policy + value.sum() + activity @ d_activity
        gradients = torch.autograd.grad(loss, [*network.tower.parameters()])

        found = packed.outputs(network.to(DEVICE), row.to(DEVICE), layout)
        self.assert_near(found.policy[layout.is_on_board], policy, TOLERANCE / 5)
        self.assert_near(found.value[:-1], value, TOLERANCE / 5)
        loss = found.policy[layout.is_on_board].cpu() @ d_policy + found.value[:-1].sum().cpu()
        loss += found.features.activities[0].cpu() @ d_activity
        for ours, theirs in zip(
            torch.autograd.grad(loss, [*network.tower.parameters()]), gradients, strict=True
        ):
            self.assert_near(ours, theirs)

    def test_a_packed_row_has_each_boards_outputs_and_gradients(self):
        for name in ("2x32h64", "2x64n32", "1x96p24"):
            self.assert_packed_is_layered(name, SIZES)

    @unittest.skipUnless(
        importlib.util.find_spec("triton"), "Triton is not installed, so its kernels are untested"
    )
    @unittest.skipIf(DEVICE.type == "cuda", "the other tests run the kernels")
    def test_the_kernels_do_too(self):
        self.enterContext(mock.patch.dict(os.environ, TRITON_INTERPRET="1"))
        self.enterContext(mock.patch.object(packed, "kernels", importlib.import_module("gpu.kernels")))
        self.assert_packed_is_layered("2x64n32", SIZES)
        self.assert_packed_is_layered("1x96p24", SIZES[:2])

    def test_a_drawn_batch_is_the_processors_also_after_a_half_turn(self):
        replay = Replay({"empty": 3, "games": 200}, DEVICE)
        parts = games("7x6") + games(5)
        replay.add_samples("games", parts)
        running = np.concatenate([[0], *(part.frequency for part in parts)]).cumsum()
        middles = [(low + high) / 2 / running[-1] for low, high in pairwise(running)]
        for is_turned in (False, True):
            noise = torch.tensor([[0.5, *middles], [1.0 - is_turned] * len(running)], dtype=torch.float64)
            found, layout = replay.draw({"empty": 1, "games": len(middles)}, noise.to(DEVICE), 8192)
            self.assertEqual((layout.areas[0], found.value_weight[0], found.reply[0]), (0, 0, -1))
            first, cell = 1, 0
            for part in parts:
                expected = vars(Batch.of(part, np.full(len(part), is_turned), DEVICE))
                planes = expected.pop("planes").flatten(0, 2)
                # The voltages are rounded, and the other way round after a turn.
                self.assertLessEqual((found.planes[cell:][: len(planes)].int() - planes).abs().max(), 1)
                for name, tensor in expected.items():
                    ours = getattr(found, name)[first:][tuple(map(slice, tensor.shape))]
                    torch.testing.assert_close(ours, tensor)
                first, cell = first + len(part), cell + len(planes)

    def test_a_ring_forgets_what_it_has_overwritten_and_prefers_the_new(self):
        (part,), replay = games(19, 1), Replay({"games": 5}, DEVICE)
        for value in range(4):
            one = replace(store.select(part, slice(1)), value=np.float32([value]))
            replay.add_samples("games", [one], lifetime=1 / np.log(3))
        noise = torch.linspace(0.001, 0.999, 100, dtype=torch.float64, device=DEVICE).expand(2, -1)
        self.assertEqual(
            replay.draw({"games": 100}, noise, 512)[0].value.long().bincount().tolist(), [0, 0, 25, 75]
        )

    def test_an_actors_leaves_and_games_are_those_of_its_network(self):
        network = network_file.load(hex.Network())
        actor = Actor(network_file.load(hex.Network()).to(DEVICE), {"5x4": 1, "3": 1}, 200, 4, {}, seed=1)
        for _ in range(60):
            actor.advance()
        replay = Replay({"leaves": 100}, DEVICE)
        replay.add("leaves", actor.leaves())
        noise = torch.rand(2, 30, dtype=torch.float64, device=DEVICE)
        noise[1] = 1
        batch, layout = replay.draw({"leaves": 30}, noise, 1024)
        figures = losses.measure(packed.outputs(network.to(DEVICE), batch.planes, layout), batch)
        self.assertLess(figures["value error"], 0.01)
        self.assertGreater(figures["best move"], 0.9)
        (small,) = [part for part in actor.take_samples()["games"] if part.boards.shape[1:] == (3, 3)]
        # The centre wins on 3x3, unless the opponent is ahead in stones.
        has_centre = (small.boards[:, 1, 1] == 1) & (small.boards.sum((1, 2)) >= 0)
        self.assertGreater(small.value[has_centre].mean(), 0.8)
