import numpy as np
import pytest

from parlor import hex


def indifferent(boards):
    return np.zeros(boards.shape), np.zeros(len(boards))


def test_the_function_gets_batches_and_the_search_improves_on_it():
    counts = []

    def evaluate(boards):
        counts.append(len(boards))
        return indifferent(boards)

    (samples,) = hex.SelfPlay(3, games=32, visits=200, seed=1).play(evaluate, positions=600)
    assert max(counts) == 32 and len(samples) >= 600
    np.testing.assert_allclose(samples.policy.sum((1, 2)), 1, atol=1e-5)
    assert not samples.policy[samples.boards != 0].any()
    # The solver is the oracle. Black is to move in each board, as the mover is.
    agreed = []
    for board, value in zip(samples.boards[:150], samples.value, strict=False):
        cells = [
            [f"{'abc'[column]}{row + 1}" for row, column in np.argwhere(board == side)] for side in (1, -1)
        ]
        game = hex.Game(3)
        for color, stones in zip(("black", "white"), cells, strict=True):
            for cell in stones:
                game.to_move = color
                game.play(cell)
        game.to_move = "black"
        agreed.append((hex.solve(game).winner == "black") == (value > 0.5))
    assert np.mean(agreed) > 0.85


def test_the_values_of_moves_steer_the_search_and_may_be_left_out():
    def policies(move_value):
        games = hex.SelfPlay(5, games=4, visits=64, seed=1)
        (samples,) = games.play(lambda boards: (*indifferent(boards), *move_value(boards)), positions=30)
        return samples.policy.tolist()

    without = policies(lambda boards: [])
    assert policies(lambda boards: [np.full(boards.shape, 2.0)]) == without
    assert policies(lambda boards: [np.resize([3.0, -3.0], boards.shape)]) != without


def test_a_seed_repeats_the_games_and_a_rectangle_has_two_shapes():
    first, second = (
        hex.SelfPlay("5x4", games=8, visits=8, seed=3).play(hex.Network(), positions=100) for _ in range(2)
    )
    assert sorted(part.boards.shape[1:] for part in first) == [(4, 5), (5, 4)]
    np.testing.assert_equal([vars(part) for part in first], [vars(part) for part in second])


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda boards: None, "a pair"),
        (lambda boards: (*indifferent(boards), np.zeros(7)), "move_value must have the shape"),
        (lambda boards: (np.zeros(7), np.zeros(len(boards))), "policy must have the shape"),
        (lambda boards: (np.zeros(boards.shape), np.full(len(boards), np.nan)), "value holds NaN"),
    ],
)
def test_a_bad_answer_is_refused_and_the_games_go_on(answer, words):
    games = hex.SelfPlay(5, games=4, visits=4, seed=1)
    with pytest.raises(ValueError, match=words):
        games.play(answer, positions=1)
    untroubled = hex.SelfPlay(5, games=4, visits=4, seed=1).play(indifferent, positions=50)
    np.testing.assert_equal(vars(games.play(indifferent, positions=50)[0]), vars(untroubled[0]))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: hex.SelfPlay(20), "19x19"),
        (lambda: hex.SelfPlay(games=0), "games must be"),
        (lambda: hex.SelfPlay(5, openings=[hex.Game(7)]), "not on the 5x5 board"),
        (lambda: hex.SelfPlay(5).play(indifferent), "how long"),
        (lambda: hex.planes(np.zeros((3, 3))), "shape"),
    ],
)
def test_bad_arguments_are_refused(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_planes_do_not_depend_on_an_arrays_order_in_memory():
    boards = hex.Game((4, 3), "b1 d2 a3").board()[None]
    np.testing.assert_array_equal(hex.planes(np.asfortranarray(boards)), hex.planes(boards))
    np.testing.assert_array_equal(hex.planes(boards)[..., 0] > 0, boards == 1)
