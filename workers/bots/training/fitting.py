"""Fits a network to stored positions, by gradient descent with Adam."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from workers.bots.network import Array, Network, logistic
from workers.bots.training.positions import Positions

UNITS = 32
BATCH = 512
LINEAR_DECAY = 0.01
# The network that plays is a running average of this many steps, which is steadier than the last.
AVERAGED_STEPS = 200

# Turns a network's outputs into values. It is also told which rows begin a moment.
Link = Callable[[Array, NDArray[np.bool_]], Array]


def chance_and_margin(outputs: Array, _: NDArray[np.bool_]) -> Array:
    return np.column_stack([logistic(outputs[:, 0]), outputs[:, 1]])


def softmax_of_seats(outputs: Array, first: NDArray[np.bool_]) -> Array:
    weights = np.exp(outputs.clip(-30, 30))
    totals: Array = np.add.reduceat(weights, np.flatnonzero(first))[np.cumsum(first) - 1]
    shares: Array = weights / totals
    return shares


def untrained(inputs: int, random: np.random.Generator) -> Network:
    shapes = [(UNITS,), (UNITS, 2), (inputs, 2), (2,)]
    hidden = random.normal(0, 0.5 / inputs**0.5, (inputs, UNITS)).astype(np.float32)
    return Network(hidden, *(np.zeros(shape, np.float32) for shape in shapes))


class Learner:
    """A network in training. It works on features that are scaled as those of `sample` need."""

    def __init__(self, start: Network, link: Link, sample: Array, random: np.random.Generator):
        self._link, self._random = link, random
        self._mean = sample.mean(axis=0, dtype=np.float64).astype(np.float32)
        # A feature that is rarely set must not be blown up.
        spread = np.maximum(sample.std(axis=0), np.ptp(sample, axis=0) / 8)
        self._spread = np.where(spread > 0, spread, 1)
        self._weights = Network(*(part.copy() for part in start))
        self.average = Network(*(part.copy() for part in start))
        self._momentum = [np.zeros_like(part) for part in start]
        self._variance = [np.zeros_like(part) for part in start]
        self._steps = 0

    def network(self) -> Network:
        """Returns the network as it stands, for features that are not scaled."""
        hidden, hidden_bias, output, linear, bias = (p.astype(np.float64) for p in self.average)
        hidden, linear = hidden / self._spread[:, None], linear / self._spread[:, None]
        return Network(
            hidden, hidden_bias - self._mean @ hidden, output, linear, bias - self._mean @ linear
        )

    def fit(
        self, positions: Positions, passes: int, rate: float, trace: float, caution: float
    ) -> None:
        """Goes through the positions so many times, working out their targets anew for each.

        The units' weights decay by `caution` over the number of positions. So the network is
        nearly linear while there are few, when its units would learn mostly the dice.
        """
        decay = min(2, caution / len(positions.first))
        decays = (decay, 0, decay, LINEAR_DECAY, 0)
        inputs, first = (positions.features - self._mean) / self._spread, positions.first
        moments = np.cumsum(first) - 1
        for _ in range(passes):
            parts = np.array_split(inputs, 1 + len(inputs) // 2048)
            outputs = np.concatenate([_forward(self.average, part)[1] for part in parts])
            targets = positions.targets(self._link(outputs, first), trace)
            # The rows of one moment stay together, and in order.
            order = np.argsort(self._random.permutation(moments[-1] + 1)[moments], kind="stable")
            for rows in np.split(order, np.flatnonzero(first[order])[BATCH::BATCH]):
                self._step(self._gradients(inputs[rows], first[rows], targets[rows]), rate, decays)

    def _gradients(self, inputs: Array, first: NDArray[np.bool_], targets: Array) -> Network:
        """Of cross-entropy for a chance and squared error for a margin, which have one form."""
        units, outputs = _forward(self._weights, inputs)
        errors = (self._link(outputs, first) - targets) / len(inputs)
        back = (errors @ self._weights.output.T) * (units > 0)
        return Network(
            inputs.T @ back, back.sum(axis=0), units.T @ errors, inputs.T @ errors, errors.sum(0)
        )

    def _step(self, gradients: Network, rate: float, decays: Sequence[float]) -> None:
        self._steps += 1
        warmed = (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        parts = (self._weights, self.average, gradients, self._momentum, self._variance, decays)
        for weights, average, gradient, momentum, variance, decay in zip(*parts, strict=True):
            momentum += 0.1 * (gradient - momentum)
            variance += 0.001 * (gradient * gradient - variance)
            weights *= 1 - rate * decay
            weights -= rate * warmed * momentum / (np.sqrt(variance) + 1e-8)
            average += (weights - average) / min(self._steps, AVERAGED_STEPS)


def _forward(network: Network, inputs: Array) -> tuple[Array, Array]:
    units = np.maximum(inputs @ network.hidden + network.hidden_bias, 0)
    return units, units @ network.output + inputs @ network.linear + network.bias
