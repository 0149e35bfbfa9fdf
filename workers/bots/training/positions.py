"""Stored positions, and the targets that TD(lambda) gives them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.protocol import Seat
from workers.bots.network import Array

Indices = NDArray[np.intp]


class Positions(NamedTuple):
    """Rows of features. Each is followed by a later row of the same seat, or by an ending."""

    features: Array
    # How many rows further on that later row is, and how many of the seat's rows are still to come.
    step: Indices
    to_come: Indices
    ending: Array
    # What the seat gave up by exploring, which is not held against the position before.
    regret: Array
    # Whether a row is the first of those that show one moment from each seat.
    first: NDArray[np.bool_]

    @classmethod
    def chain(
        cls,
        rows: Sequence[list[float]],
        ending: Sequence[float],
        regrets: Sequence[Sequence[float]],
    ) -> "Positions":
        """Returns one seat's positions in one match."""
        count = len(rows)
        return cls(
            np.array(rows, np.float32),
            np.ones(count, np.intp),
            np.arange(count)[::-1],
            np.tile(np.array(ending, np.float32), (count, 1)),
            np.array(regrets, np.float32),
            np.ones(count, bool),
        )

    @classmethod
    def of_table(cls, moments: Sequence[Mapping[Seat, list[float]]], shares: Array) -> "Positions":
        """Returns some moments of one match, each from every seat that was still playing."""
        seats = np.array([seat for moment in moments for seat in moment], np.intp)
        step, to_come = np.ones_like(seats), np.zeros_like(seats)
        for seat in range(len(shares)):
            [own] = np.nonzero(seats == seat)
            step[own[:-1]], to_come[own] = np.diff(own), np.arange(len(own))[::-1]
        return cls(
            np.array([row for moment in moments for row in moment.values()], np.float32),
            step,
            to_come,
            shares[seats, None].astype(np.float32),
            np.zeros((len(seats), 1), np.float32),
            np.array([at == 0 for moment in moments for at in range(len(moment))], bool),
        )

    @classmethod
    def joined(cls, parts: Sequence["Positions"]) -> "Positions":
        filled = [part for part in parts if len(part.step)] or parts[:1]
        return cls._make(map(np.concatenate, zip(*filled, strict=True)))

    def targets(self, values: Array, trace: float) -> Array:
        """Returns the lambda-returns, for lambda = `trace`, from the present value of each row."""
        targets = self.ending.copy()
        order = np.argsort(self.to_come, kind="stable")
        for rows in np.split(order, np.cumsum(np.bincount(self.to_come))[:-1])[1:]:
            later = rows + self.step[rows]
            blend = (1 - trace) * values[later] + trace * targets[later]
            targets[rows] = blend + self.regret[later]
        targets[:, 0] = targets[:, 0].clip(0, 1)
        return targets
