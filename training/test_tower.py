"""The network in PyTorch, in the trainer's own gradients, and in the engine."""

import copy
import math
import tempfile
import unittest
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import torch

import fixture
import network_file
import quantization
import shape
from batches import Batch
from model import Network
from parlor import _native, hex
from tower import Layer


def random_network(name, spread=0.07):
    network = Network(shape.parse(name))
    for parameter in network.parameters():
        torch.nn.init.normal_(parameter, std=spread)
    return network


def random_planes(*dimensions):
    return torch.randint(128, (*dimensions, _native.PLANES), dtype=torch.uint8)


def real_batches():
    parts = hex.SelfPlay("9x8", games=8, visits=4, seed=1).play(hex.Network(), positions=200)
    return [Batch.of(part, np.zeros(len(part), bool), torch.device("cpu")) for part in parts]


def saved(network, batches):
    with tempfile.TemporaryDirectory() as folder:
        network_file.save(network, batches, Path(folder) / "a.safetensors")
        return hex.Network(Path(folder) / "a.safetensors")


class Tower(unittest.TestCase):
    def setUp(self):
        torch.manual_seed(0)

    def assert_native_is_layered(self, tower, planes, tolerance):
        both = tower.native(planes), tower(planes)
        d_outputs = [
            torch.randn_like(both[0].trunk),
            planes[0].numel() ** 0.5 * torch.randn_like(both[0].activities),
        ]
        found = [[*each, *torch.autograd.grad(each[:2], [*tower.parameters()], d_outputs)] for each in both]
        for number, (ours, theirs) in enumerate(zip(*found, strict=True)):
            self.assertLess((ours - theirs).norm() / theirs.norm(), 0.005 if number < 2 else tolerance)

    @unittest.skipUnless(_native.has_native_tower(), "this processor has no AVX2")
    def test_the_native_tower_and_its_gradients_are_pytorchs(self):
        for rows, columns, name in [
            (1, 1, "1x32p24"),
            (1, 5, "2x32h64"),
            (4, 1, "1x96"),
            (7, 5, "2x64n32"),
            (19, 19, "2x32"),
        ]:
            tower = random_network(name).tower
            planes = torch.rand(3, rows, columns, tower.specs[0].inputs)
            # Rounding turns a few inputs near zero on or off, and their gradients with them.
            self.assert_native_is_layered(tower, planes, 0.12)
            # With these biases and weights, no input is near zero, or near the other of its pair.
            with torch.no_grad():
                for parameter in [*tower.parameters()][2:]:
                    parameter.mul_(0.05)
                for layer, spec in zip(tower, tower.specs, strict=True):
                    if spec.skip is None:
                        layer.bias.copy_(
                            layer.bias.sign() * torch.tensor([8, 12, 12, 8] * (spec.outputs // 4))
                        )
            self.assert_native_is_layered(tower, planes, 0.02)

    @torch.no_grad()
    def test_a_grown_network_computes_the_same(self):
        planes = random_planes(2, 5, 6)
        for small, large in [("3x32p24", "5x64"), ("2x32", "2x32h96"), ("1x64n32", "3x96n64")]:
            network = random_network(small)
            before, after = network(planes), network.grown(shape.parse(large))(planes)
            torch.testing.assert_close(
                [after.value, after.policy], [before.value, before.policy], atol=1e-4, rtol=0
            )

    def test_a_shape_that_cannot_hold_a_network_starts_anew(self):
        network = random_network("2x64")
        network.calibration.fill_(1.5)
        for name in ("1x64", "4x32", "2x64n32", "2x64p24"):
            self.assertIsNone(network.grown(shape.parse(name)))
            new = network.reshaped(name)
            self.assertEqual((new.tower.specs, new.calibration), (shape.parse(name), 1.5))

    def test_the_engine_gives_pytorchs_outputs_for_wide_networks_on_hundreds_of_positions(self):
        random, games = np.random.default_rng(0), []
        for size in 20 * [5, 7, "9x8", "6x10", 11] + 4 * [13, 19]:
            for _ in range(3):
                game = hex.Game(size)
                for cell in random.permutation(game.legal_moves())[: random.integers(game.rows * 2)]:
                    game.play(cell) if not game.winner else None
                games += [] if game.winner else [game]
        self.assertGreater(len(games), 300)
        # The scales are fitted to a quarter of the positions.
        seen = [SimpleNamespace(planes=torch.from_numpy(hex.planes([game.board()]))) for game in games[::4]]
        for name in ("2x96", "2x128n64"):
            network = random_network(name, 0.05)
            with torch.no_grad():
                network.cell_head.weight.mul_(3)
            policies, chances = hex.evaluate(games, network=saved(network, seen))
            moved, off, flat = [], [], []
            for game, found, chance in zip(games, policies, chances, strict=True):
                logits, value = fixture.logits(network, game)
                empty = game.board() == 0
                expected = logits[torch.from_numpy(empty)].softmax(0).numpy()
                moved.append(abs(found[: game.rows, : game.columns][empty] - expected).sum() / 2)
                flat.append(abs(expected.mean() - expected).sum() / 2)
                off.append(abs(chance - 1 / (1 + math.exp(-value))))
            self.assertLess(max(moved), 0.04)
            self.assertLess(np.mean(moved), np.mean(flat) / 10)
            self.assertLess(max(off), 0.01)

    @torch.no_grad()
    def test_the_engine_clips_inputs_that_are_larger_than_any_seen(self):
        network, game = random_network("2x32", 0.1), hex.Game(5, ["c3", "b2"])
        source = saved(network, [SimpleNamespace(planes=random_planes(8, 5, 5) // 8)])
        found = _native.outputs(source, game.board()[None])[0][0]
        clipped, unclipped = (
            np.ptp(fixture.logits(load(source), game)[0].flatten().numpy() - found)
            for load in (network_file.load_clipping, network_file.load)
        )
        self.assertLess(clipped, unclipped / 10)

    def test_a_file_gives_the_network_back_and_saving_leaves_it_as_it_was(self):
        network = random_network("1x64n32")
        before = copy.deepcopy(network.state_dict())
        loaded = network_file.load(saved(network, real_batches()))
        self.assertEqual(loaded.tower.specs, network.tower.specs)
        torch.testing.assert_close(loaded.state_dict(), before, atol=0.1, rtol=0)
        torch.testing.assert_close(network.state_dict(), before, atol=0, rtol=0)

    def test_a_diverged_network_is_not_saved(self):
        for part in ("tower.0.weight", "cell_head.bias"):
            network = random_network("1x32")
            network.state_dict()[part].fill_(math.nan)
            with tempfile.TemporaryDirectory() as folder:
                with self.assertRaisesRegex(SystemExit, "diverged"):
                    network_file.save(network, real_batches(), Path(folder) / "a.safetensors")
                self.assertEqual([*Path(folder).iterdir()], [])

    @torch.no_grad()
    def test_rounding_has_half_the_error_of_the_nearest_steps(self):
        exact, mixing = Layer(shape.Spec(7, 32, 8)), torch.rand(4, 32)
        seen, unseen = torch.rand(2, 200, 9, 9, 4) @ mixing
        rounded, nearest = copy.deepcopy(exact), copy.deepcopy(exact)
        observer = quantization.Observer(rounded)
        rounded(seen)
        tensors = observer.quantize(observer.largest_input())
        steps = (tensors["output_scale"] * tensors["input_scale"])[:, None, None]
        rounded.load_state_dict({"weight": tensors["weight"] * steps, "bias": tensors["bias"]})
        nearest.weight.copy_((exact.weight / steps).round() * steps)
        ours, plain = ((layer(unseen) - exact(unseen)).norm() for layer in (rounded, nearest))
        self.assertLess(ours, plain / 2)
