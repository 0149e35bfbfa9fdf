"""Training the networks."""

import subprocess
import sys

import numpy as np
import pytest

from workers.bots.network import Weights
from workers.bots.training.fitting import Learner, chance_and_margin, softmax_of_seats, untrained
from workers.bots.training.positions import Positions


def test_a_target_blends_the_next_value_with_the_next_target_and_forgives_exploring():
    long = Positions.chain([[0], [0], [0]], (1, 0.4), [(0, 0), (0.1, 0), (0, 0)])
    short = Positions.chain([[0]], (0, -1), [(0, 0)])
    values = np.array([[0.5, 0], [0.2, 0], [0.6, 0.2], [0.9, 0.9]])
    targets = Positions.joined([long, Positions.chain([], (0, 0), []), short]).targets(values, 0.5)
    assert targets == pytest.approx(np.array([[0.6, 0.15], [0.8, 0.3], [1, 0.4], [0, -1]]))


def test_a_seat_is_followed_from_moment_to_moment_while_others_go_out():
    moments = [{0: [0], 1: [0], 2: [0]}, {0: [0], 2: [0]}]
    positions = Positions.of_table(moments, np.array([0, 0, 1]))
    values = softmax_of_seats(np.log([[1], [1], [2], [1], [3]]), positions.first)
    assert values[:, 0] == pytest.approx([0.25, 0.25, 0.5, 0.25, 0.75])
    assert positions.targets(values, 0)[:, 0] == pytest.approx([0.25, 0, 0.75, 0, 1])


def test_fitting_learns_what_no_straight_line_can():
    random = np.random.default_rng(0)
    points = random.uniform(90, 110, (3000, 2))
    won = (points[:, 0] > 100) != (points[:, 1] > 100)
    margins = abs(points[:, 0] - 100) / 10
    positions = Positions.joined(
        [Positions.chain([p], end, [(0, 0)]) for p, *end in zip(points, won, margins, strict=True)]
    )
    learner = Learner(untrained(2, random), chance_and_margin, positions.features, random)
    learner.fit(positions, passes=150, rate=0.02, trace=1, caution=0)
    outputs = learner.network()(points)
    assert np.mean((outputs[:, 0] > 0) == won) > 0.95
    assert np.mean(abs(outputs[:, 1] - margins)) < 0.05


def trained(game, file, *flags):
    command = [sys.executable, "-m", "workers.bots.training", game, "--rounds=2", "--matches=4"]
    return subprocess.run([*command, f"--out={file}", *flags], capture_output=True, text=True)


def weights(game, file, *flags):
    done = trained(game, file, *flags)
    assert done.returncode == 0, done.stderr
    networks = [network for pair in Weights.load(file) if pair for network in pair]
    return np.concatenate([part.ravel() for network in networks for part in network])


@pytest.mark.thorough
@pytest.mark.parametrize("game", ["campaign-secrets", "election-night"])
def test_the_command_trains_a_game(game, tmp_path):
    assert np.isfinite(weights(game, tmp_path / "weights", "--jobs=1")).all()


@pytest.mark.thorough
def test_the_weights_depend_on_the_seed_and_not_on_the_processes(tmp_path):
    file = tmp_path / "weights.npz"
    alone = weights("cubicles", file, "--jobs=1")
    assert np.array_equal(alone, weights("cubicles", file, "--jobs=2"))
    assert not np.array_equal(alone, weights("cubicles", file, "--jobs=1", "--seed=1"))


def test_a_file_that_cannot_be_written_is_refused_before_training(tmp_path):
    done = trained("cubicles", tmp_path / "missing" / "weights.npz")
    assert (done.returncode, done.stdout) == (1, "")
    assert "Cannot write in" in done.stderr
