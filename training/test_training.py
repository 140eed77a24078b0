"""Run with `python -m unittest discover training`. HEX_LAB names the built `hex-lab`."""

import copy
import lzma
import math
import os
import tempfile
import unittest
from pathlib import Path

import torch

import katahex
import losses
import network_file
import quantization
import tower
from batches import Batch
from learner import Learner
from model import PLANES, Network, Shape
from soap import Soap

LAB = Path(os.environ.get("HEX_LAB", "target/release/hex-lab"))


def random_network(shape):
    network = Network(shape)
    for parameter in network.parameters():
        torch.nn.init.normal_(parameter, std=0.07)
    return network


def opinion():
    """A teacher gives the first of three empty cells 80%."""
    one, policy, owner = torch.ones(1), torch.tensor([[0.8, 0, 0, 0]]), torch.tensor([[4, 4, 4, 3]])
    return Batch(
        torch.rand(1, 2, 2, PLANES), policy, -torch.ones(1, 4), owner, one, one, one, torch.tensor([-1])
    )


class Training(unittest.TestCase):
    def setUp(self):
        torch.manual_seed(0)

    def assert_native_is_layered(self, layers, planes, tolerance):
        both = layers.native(planes), layers.layered(planes)
        d_outputs = [
            torch.randn_like(both[0].trunk),
            planes[0].numel() ** 0.5 * torch.randn_like(both[0].means),
        ]
        found = [[*each, *torch.autograd.grad(each[:2], [*layers.parameters()], d_outputs)] for each in both]
        for number, (ours, theirs) in enumerate(zip(*found, strict=True)):
            self.assertLess((ours - theirs).norm() / theirs.norm(), 0.005 if number < 2 else tolerance)

    def test_the_native_tower_and_its_gradients_are_pytorchs(self):
        if not tower.use_library(LAB.parent):
            self.skipTest("the library has no code for this processor")
        for rows, columns, shape in [
            (1, 1, Shape(1, 32, 24)),
            (1, 5, Shape(2, 32)),
            (4, 1, Shape(1, 96)),
            (7, 5, Shape(3, 64)),
            (19, 19, Shape(2, 32)),
        ]:
            layers, planes = random_network(shape).tower, torch.rand(3, rows, columns, shape.planes)
            # Rounding turns a few inputs near zero on or off, and their gradients with them.
            self.assert_native_is_layered(layers, planes, 0.12)
            # With these biases and weights, no input is near zero.
            with torch.no_grad():
                for parameter in layers.blocks.parameters():
                    parameter.mul_(0.1)
                for layer in [layers.stem, *(block.first for block in layers.blocks)]:
                    layer.bias.copy_(8 * layer.bias.sign())
            self.assert_native_is_layered(layers, planes, 0.02)

    @torch.no_grad()
    def test_a_grown_network_computes_the_same(self):
        small, planes = random_network(Shape(3, 32, 24)), torch.rand(2, 5, 6, PLANES)
        before, after = small(planes), small.grown(Shape(5, 64))(planes)
        torch.testing.assert_close(
            [after.value, after.policy], [before.value, before.policy], atol=1e-4, rtol=0
        )

    def test_a_file_gives_the_network_back_and_saving_leaves_it_as_it_was(self):
        network = random_network(Shape(2, 64))
        before = copy.deepcopy(network.state_dict())
        with tempfile.TemporaryDirectory() as folder:
            network_file.save(network, {"one": [opinion()]}, Path(folder) / "a.net")
            loaded = network_file.load(Path(folder) / "a.net")
        torch.testing.assert_close(loaded.state_dict(), before, atol=0.03, rtol=0)
        torch.testing.assert_close(network.state_dict(), before, atol=0, rtol=0)

    def test_a_diverged_network_is_not_saved(self):
        for part in ("tower.stem.weight", "value_head.bias"):
            network = random_network(Shape(1, 32))
            network.state_dict()[part].fill_(math.nan)
            with tempfile.TemporaryDirectory() as folder:
                with self.assertRaisesRegex(SystemExit, "diverged"):
                    network_file.save(network, {"one": [opinion()]}, Path(folder) / "a.net")
                self.assertEqual([*Path(folder).iterdir()], [])

    @torch.no_grad()
    def test_rounding_gives_whole_steps_and_half_the_error_of_the_nearest_ones(self):
        exact, mixing = tower.HexConvolution(32, 8, 1), torch.rand(4, 32)
        seen, unseen = torch.rand(2, 200, 9, 9, 4) @ mixing
        rounded, nearest = copy.deepcopy(exact), copy.deepcopy(exact)
        calibration = quantization.Calibration(rounded)
        rounded(seen)
        ranges = calibration.round_layer(calibration.largest_input())
        steps = (ranges[1:] * 127 / ranges[0] * 1.3 / 32767)[:, None, None]
        torch.testing.assert_close(rounded.weight / steps, (rounded.weight / steps).round())
        self.assertLess((rounded.weight / steps).abs().max(), 126)
        nearest.weight.copy_((exact.weight / steps).round() * steps)
        ours, plain = ((layer(unseen) - exact(unseen)).norm() for layer in (rounded, nearest))
        self.assertLess(ours, plain / 2)

    def test_a_partial_policy_leaves_the_other_moves_alone_unless_one_takes_too_much(self):
        batch = opinion()
        outputs = random_network(Shape(1, 32))(batch.planes)
        lumped = -0.8 * math.log(0.7) - 0.2 * math.log(0.3)
        for others, excess in [([0.15, 0.15], 0), ([0.1, 0.2], 0), ([0.3, 1e-9], 0.1 - 0.2 * math.log(1.5))]:
            outputs.policy = torch.tensor([[0.7, *others, 1.0]]).log()
            figures = losses.measure(outputs, batch)
            self.assertAlmostEqual(figures["policy"].item(), lumped + excess, places=5)
        self.assertEqual([figures[name] for name in ("owner", "reply", "move value")], [0, 0, 0])

    def test_threads_share_a_step_and_learn_the_same(self):
        start, batches = random_network(Shape(1, 32)), [opinion() for _ in range(8)]
        learners = [Learner(copy.deepcopy(start), threads) for threads in (1, 3)]
        moments = []
        for learner in learners:
            learner.step(batches, 1)
            moments.append([state["mean"] for state in learner.optimizers[0].state.values()])
        self.assertTrue(all(moment.any() for moment in moments[0]))
        torch.testing.assert_close(*moments)

    def test_a_tables_line_becomes_the_movers_softened_opinion_with_its_candidates_stressed(self):
        with tempfile.TemporaryDirectory() as folder:
            table = Path(folder) / "11.txt.xz"
            table.write_bytes(lzma.compress(b"a2|100|f6:300:100 e7:200:-\n"))
            (entry,) = katahex.read(table)
        # 9^(1/1.6) to 1 is 79.8%, and 1/8 of the policy is left to the other moves.
        self.assertEqual(
            katahex._opinion(11, entry, entry.chance), "11 black ~a2 =pass/0.798/f6:0.5250:0.798,e7:0.3500"
        )

    def test_soap_solves_a_badly_conditioned_problem(self):
        inputs = torch.logspace(0, -2, 12)[:, None] * torch.randn(12, 200)
        inputs, wanted = torch.linalg.qr(torch.randn(12, 12)).Q @ inputs, torch.randn(4, 12)
        weights = torch.zeros(4, 12, requires_grad=True)
        optimizer = Soap([weights], lr=0.05, weight_decay=0)
        for _ in range(500):
            optimizer.zero_grad()
            ((weights - wanted) @ inputs).square().mean().backward()
            optimizer.step()
        torch.testing.assert_close(weights.detach(), wanted, atol=0.1, rtol=0)
