"""A small neural network: one layer of ReLU units, beside a linear path from input to output."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.floating]
WEIGHTS = Path(__file__).with_name("weights")


class Network(NamedTuple):
    hidden: Array
    hidden_bias: Array
    output: Array
    linear: Array
    bias: Array

    def __call__(self, inputs: Array) -> Array:
        """Returns a row of outputs for each row of inputs."""
        # Unlike `@`, einsum never wakes the BLAS threads, which cost more than such small products.
        units = np.maximum(np.einsum("ij,jk->ik", inputs, self.hidden) + self.hidden_bias, 0)
        through_units: Array = np.einsum("ij,jk->ik", units, self.output)
        direct: Array = np.einsum("ij,jk->ik", inputs, self.linear)
        return through_units + direct + self.bias


class Networks(NamedTuple):
    """One game's networks. Both read the features of one seat."""

    # Gives the log-odds of a win and the final margin, after a move by that seat.
    player: Network
    # Gives a score, from which a softmax over the seats makes their chances.
    referee: Network

    @classmethod
    def load(cls, file: Path) -> "Networks":
        with np.load(file) as arrays:
            return cls(*(_network(arrays, name) for name in cls._fields))

    def save(self, file: Path) -> None:
        arrays = {
            f"{name}.{part}": array.astype(np.float32)
            for name, network in self._asdict().items()
            for part, array in network._asdict().items()
        }
        with file.open("wb") as out:
            np.savez_compressed(out, allow_pickle=False, **arrays)


def _network(arrays: Mapping[str, Array], name: str) -> Network:
    return Network(*(arrays[f"{name}.{part}"].astype(np.float64) for part in Network._fields))


def logistic(log_odds: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)
