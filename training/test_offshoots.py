"""The positions beside a teacher's lines."""

import unittest

import numpy as np
import torch

import offshoots
import shape
from device import Device
from model import Network
from parlor import _native, hex

CPU = Device(torch.device("cpu"), False, 1)


def opinions(*judged):
    (arrays,) = _native.opinion_samples(5, [(moves.split(), *opinion) for moves, *opinion in judged])
    return hex.Samples(**arrays)


def blank_network():
    """It finds all moves alike, and every position even."""
    network = Network(shape.parse("1x32")).requires_grad_(False)
    for parameter in network.parameters():
        parameter.zero_()
    return network


class Offshoots(unittest.TestCase):
    def test_a_candidate_with_a_chance_becomes_a_position_unless_that_or_its_half_turn_is_known(self):
        candidates = [("d2", 0.3, 0.75), ("b4", 0.3, 0.75), ("e1", 0.2, None), ("b1", 0.1, 0.5)]
        table = opinions(("c3", 0.8, candidates), ("c3 d5", 0.5, [("a2", 0.9, 0.125)]))
        found = offshoots.of(table, 0, blank_network(), CPU, 0)
        expected = opinions(("c3 b4", 0.25, []), ("c3 d5 a2", 0.875, []))
        for name in ("boards", "value", "move_number", "policy", "move_value"):
            np.testing.assert_array_equal(getattr(found, name), getattr(expected, name))
        self.assertFalse(found.policy_weight.any())

    def test_an_excursion_keeps_the_teachers_lead_with_the_same_side_and_lets_it_fade(self):
        found = offshoots.of(opinions(("c3", 0.8, [])), 1, blank_network(), CPU, 0)
        self.assertEqual((found.boards != 0).sum((1, 2)).tolist(), [2, 3, 4, 5, 6, 7])
        self.assertEqual(found.boards.sum((1, 2)).tolist(), 3 * [0, -1])
        odds = [4 ** ((-0.9) ** moves) for moves in range(1, 7)]
        np.testing.assert_allclose(found.value / (1 - found.value), odds, rtol=1e-4)

    def test_a_move_that_the_network_thinks_poor_costs_its_mover(self):
        # Plane 32 is the closeness of the top edge, from which the trunk's first channel marks the top row.
        network, table = blank_network(), opinions(("c3", 0.5, []))
        network.tower[0].weight[0, 3, 32] = 127 / 15
        network.tower[0].bias[0] = -7
        network.cell_head.weight[5, 0] = -1
        costs = {}
        for seed in range(20):
            found = offshoots.of(table, 1, network, CPU, seed)
            costs[bool((found.boards[0, :, 0] == -1).any())] = np.log(found.value[0] / (1 - found.value[0]))
        # Five of the 24 moves lose one logit.
        np.testing.assert_allclose([costs[True], costs[False]], [0.9 * 19 / 24, -0.9 * 5 / 24], atol=0.01)
