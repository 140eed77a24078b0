"""Samples, losses and optimisers."""

import copy
import lzma
import math
import tempfile
import unittest
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

import katahex
import losses
import model
import shape
import store
from batches import Batch, Deck
from device import Device
from learner import Learner
from model import Network
from parlor import _native, hex
from soap import Soap
from test_tower import random_network

CPU = torch.device("cpu")


def opinions(*lines):
    """On 2x2, a teacher gives a1 80% after each line of moves."""
    (arrays,) = _native.opinion_samples(2, [(line.split(), 1.0, [("a1", 0.8, None)]) for line in lines])
    return hex.Samples(**arrays)


def batch(turned=False):
    return Batch.of(opinions("b2"), np.array([turned]), CPU)


class Learning(unittest.TestCase):
    def setUp(self):
        torch.manual_seed(0)

    def test_the_targets_turn_with_the_board(self):
        samples = replace(opinions("b2", "b2"), reply=np.array([1, -1], np.int16))
        turned = Batch.of(samples, np.array([True, True]), CPU)
        self.assertEqual(turned.occupied[0].tolist(), [True, False, False, False])
        self.assertEqual((turned.policy[0].argmax(), turned.reply.tolist()), (3, [2, -1]))
        np.testing.assert_array_equal(turned.planes[:1], hex.planes([[[-1, 0], [0, 0]]]))

    def test_a_deck_draws_by_frequency_and_keeps_held_out_openings_apart(self):
        def part(values, frequency, opening):
            arrays = {"value": np.float32(values), "frequency": np.float32(frequency)}
            return replace(opinions("b2", "b1"), **arrays, opening=np.uint32(opening))

        parts = [part([0, 1], [1, 3], [256, 256]), part([2, 3], [1, 4], [0, 256])]
        drawn = [
            Deck(parts, held_out=side).draw(800, np.random.default_rng(0), CPU) for side in (False, True)
        ]
        np.testing.assert_allclose(drawn[0].value.long().bincount(), [100, 300, 0, 400], rtol=0.25)
        self.assertEqual(drawn[1].value.unique().tolist(), [2])

    def test_samples_come_back_from_their_files(self):
        samples = store.compact(opinions("b2", "b1"))
        with tempfile.TemporaryDirectory() as folder:
            store.save(samples, Path(folder))
            (loaded,) = store.load(Path(folder))
        np.testing.assert_equal(vars(loaded), vars(samples))

    def test_a_partial_policy_leaves_the_other_moves_alone_unless_one_takes_too_much(self):
        outputs = random_network("1x32")(batch().planes)
        lumped = -0.8 * math.log(0.7) - 0.2 * math.log(0.3)
        for others, excess in [([0.15, 0.15], 0), ([0.1, 0.2], 0), ([0.3, 1e-9], 0.1 - 0.2 * math.log(1.5))]:
            outputs.policy = torch.tensor([[0.7, *others, 1.0]]).log()
            figures = losses.measure(outputs, batch())
            self.assertAlmostEqual(figures["policy"].item(), lumped + excess, places=5)
        self.assertEqual([figures[name] for name in ("owner", "reply", "move value")], [0, 0, 0])

    def test_threads_share_a_step_and_a_restored_learner_goes_on_alike(self):
        start, batches = random_network("1x32"), [batch(turned) for turned in 4 * (False, True)]
        learners = [Learner(copy.deepcopy(start), Device(CPU, False, threads)) for threads in (1, 3)]
        for learner in learners:
            learner.step(batches, 1)
        learners.append(Learner.restored(copy.deepcopy(learners[0].state()), learners[0].device))
        moments = []
        for learner in learners:
            learner.step(batches, 1)
            moments.append([state["mean"] for state in learner.soap.state.values()])
        self.assertTrue(all(moment.any() for moment in moments[0]))
        torch.testing.assert_close(moments[1:], 2 * moments[:1], atol=1e-3, rtol=1e-3)

    def test_networks_of_one_shape_have_a_mean(self):
        networks = [random_network(name) for name in ("1x32", "1x32", "2x32")]
        one, other, found = (
            torch.nn.utils.parameters_to_vector(each.parameters())
            for each in [*networks[:2], model.mean(networks[:2])]
        )
        torch.testing.assert_close(found, (one + other) / 2)
        with self.assertRaisesRegex(SystemExit, "different shapes"):
            model.mean(networks)

    def test_a_new_block_feels_the_pressure_only_if_it_is_dense(self):
        for active_pairs, is_pressed in [(4, False), (8, True)]:
            network = Network(shape.parse("1x32"))
            hidden = network.tower[1]
            with torch.no_grad():
                hidden.bias.fill_(-100)[: 2 * active_pairs : 2] = 100
            learner = Learner(network, Device(CPU, False, 1))
            learner.step([batch()], 1)
            self.assertEqual(learner.soap.state[hidden.weight]["mean"][0].any(), is_pressed)

    def test_a_tables_line_becomes_the_movers_softened_opinion_with_its_candidates_stressed(self):
        with tempfile.TemporaryDirectory() as folder:
            table = Path(folder) / "11.txt.xz"
            table.write_bytes(lzma.compress(b"a2|100|f6:300:100 e7:200:-\n"))
            samples = katahex.opinions(11, [*katahex.read(table)], 1.6)
        # White sees the board transposed. 9^(1/1.6) to 1 is 79.8%, and 1/8 of the policy is left to others.
        self.assertEqual((samples.boards[0, 0, 1], samples.frequency[0]), (-1, 400))
        found = [samples.value[0], *samples.policy[0, [5, 4], [5, 6]], *samples.move_value[0, [5, 4], [5, 6]]]
        np.testing.assert_allclose(found, [0.798, 0.525, 0.35, 0.798, -1], atol=0.001)

    def test_soap_solves_a_badly_conditioned_problem(self):
        inputs = torch.logspace(0, -2, 12)[:, None] * torch.randn(12, 200)
        inputs, wanted = torch.linalg.qr(torch.randn(12, 12)).Q @ inputs, torch.randn(4, 12)
        weights = torch.zeros(4, 12, requires_grad=True)
        optimizer = Soap([weights], lr=0.05, weight_decay=0)
        for steps in range(1, 501):
            optimizer.zero_grad()
            ((weights - wanted) @ inputs).square().mean().backward()
            optimizer.step()
            optimizer.refresh(steps, 25)
        torch.testing.assert_close(weights.detach(), wanted, atol=0.1, rtol=0)
