"""Run with `python -m unittest discover training`. HEX_LAB names the built `hex-lab`."""

import os
import tempfile
import unittest
from pathlib import Path

import torch

import convolution
import losses
import network_file
from batches import Batch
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

    def test_the_sparse_convolution_and_its_gradients_are_pytorchs(self):
        if not convolution.use_library(LAB.parent):
            self.skipTest("the library has no code for this processor")
        for rows, columns, inputs, outputs in [
            (1, 1, 24, 32),
            (1, 5, 36, 16),
            (4, 1, 32, 32),
            (7, 5, 96, 64),
        ]:
            layer = convolution.HexConvolution(inputs, outputs, 1.0)
            torch.nn.init.normal_(layer.bias)
            x = (torch.randn(3, rows, columns, inputs) - 0.5).requires_grad_()
            d_y, d_mean = torch.randn(3, rows, columns, outputs), torch.randn(3, inputs)
            found = []
            for y, activity in (layer.sparse(x), layer.dense(x)):
                gradients = torch.autograd.grad([y, activity.mean], [x, *layer.parameters()], [d_y, d_mean])
                found.append([y, activity.mean, activity.density, *gradients])
            torch.testing.assert_close(*found, atol=1e-4, rtol=1e-4)

    def test_a_grown_network_computes_the_same(self):
        small, planes = random_network(Shape(3, 32, 24)), torch.rand(2, 5, 6, PLANES)
        before, after = small(planes), small.grown(Shape(5, 64))(planes)
        torch.testing.assert_close(
            [after.value, after.policy], [before.value, before.policy], atol=1e-4, rtol=0
        )

    def test_a_file_gives_the_network_back(self):
        network = random_network(Shape(2, 64))
        with tempfile.TemporaryDirectory() as folder:
            network_file.save(network, {"one": [opinion()]}, Path(folder) / "a.net")
            loaded = network_file.load(Path(folder) / "a.net")
        torch.testing.assert_close(loaded.state_dict(), network.state_dict(), atol=1e-3, rtol=0)

    def test_a_partial_policy_leaves_the_other_moves_alone(self):
        batch = opinion()
        outputs = random_network(Shape(1, 32))(batch.planes)
        outputs.policy = torch.tensor([[0.5, 0.1, 0.4, 1.0]]).log()
        figures = losses.measure(outputs, batch)
        self.assertAlmostEqual(figures["policy"].exp().item(), 2, places=5)
        self.assertEqual([figures[name] for name in ("owner", "reply", "move value")], [0, 0, 0])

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
