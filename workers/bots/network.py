"""A small neural network: one layer of ReLU units, beside a linear path from input to output."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.floating]
WEIGHTS = Path(__file__).with_name("weights")
_LARGE = "large."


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
    """Two networks that are trained together. Both read the features of one seat."""

    # Gives the log-odds of a win and the final margin, after a move by that seat.
    player: Network
    # Gives a score, from which a softmax over the seats makes their chances.
    referee: Network


class Weights(NamedTuple):
    """What is shipped for one game, in one file."""

    usual: Networks
    # For three seats or more, in a game that has a `large_table_foresight`.
    large: Networks | None = None

    @classmethod
    def load(cls, file: Path) -> "Weights":
        with np.load(file) as arrays:
            large = any(name.startswith(_LARGE) for name in arrays)
            return cls(_networks(arrays, ""), _networks(arrays, _LARGE) if large else None)

    def save(self, file: Path) -> None:
        arrays = _arrays(self.usual, "") | (_arrays(self.large, _LARGE) if self.large else {})
        with file.open("wb") as out:
            np.savez_compressed(out, allow_pickle=False, **arrays)


def _arrays(networks: Networks, prefix: str) -> dict[str, Array]:
    return {
        f"{prefix}{name}.{part}": array.astype(np.float32)
        for name, network in networks._asdict().items()
        for part, array in network._asdict().items()
    }


def _networks(arrays: Mapping[str, Array], prefix: str) -> Networks:
    return Networks._make(
        Network._make(arrays[f"{prefix}{name}.{p}"].astype(np.float64) for p in Network._fields)
        for name in Networks._fields
    )


def logistic(log_odds: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)
