"""What a student is taught on the cores."""

import unittest
from itertools import pairwise

import numpy as np

import distil
from parlor import hex


class Lessons(unittest.TestCase):
    def test_a_lesson_is_the_mean_of_the_engines_opinions_of_a_board_and_its_half_turn(self):
        network, moves = hex.Network(), ["b2 c3 d2 a4", "d3 c2 b3 e1"]
        games = [hex.Game("5x4", each) for each in moves]
        boards = np.stack([game.board() for game in games])
        found = distil.lessons(network, boards, np.random.default_rng(0))

        policy, chance = hex.evaluate(games)
        mean = np.sqrt(policy[0] * policy[1, ::-1, ::-1])
        np.testing.assert_allclose(
            found.policy, [mean / mean.sum(), mean[::-1, ::-1] / mean.sum()], atol=1e-5
        )
        logit = np.log(chance / (1 - chance), dtype=float).mean() / network.calibration
        np.testing.assert_allclose(found.value, 1 / (1 + np.exp(-logit)), atol=1e-3)
        np.testing.assert_allclose(found.move_value[0], found.move_value[1, ::-1, ::-1], atol=1e-5)
        self.assertTrue((found.move_value[boards != 0] == -1).all())
        self.assertGreater(found.move_value[0].flat[found.policy[0].argmax()], 0)

    def test_wasteful_openings_are_legal_and_hold_both_sound_and_wasted_moves(self):
        network, random = hex.Network(), np.random.default_rng(0)
        found = [*distil.wasteful_openings(network, (9, 8), 200, random)]
        for moves, (before, after) in enumerate(pairwise(found), 2):
            played = -after.transpose(0, 2, 1) - before
            self.assertEqual({*played[before != 0], *played.sum((1, 2)) - 1}, {0})
            self.assertEqual({*np.count_nonzero(after, (1, 2))}, {moves})
        # The first move's rank among the 72, by the policy.
        (policy,), _ = hex.evaluate([hex.Game("8x9")])
        shares = (-found[0].transpose(0, 2, 1) * policy).sum((1, 2))
        ranks = (policy.flatten() > shares[:, None]).sum(1)
        self.assertGreater((ranks < 18).mean(), 0.5)
        self.assertGreater((ranks >= 54).mean(), 0.1)
