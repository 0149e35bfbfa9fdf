"""The options and variants of each rules version."""

from dataclasses import dataclass, field

from games.game import Variant
from games.protocol import described


@dataclass(frozen=True)
class Options:
    """The ways to vary Cubicles."""

    auction: bool = field(
        default=False, metadata=described("Other seats may raise a bid, in steps of $5,000.")
    )
    rotate_start: bool = field(
        default=False,
        metadata=described("The start moves on each Quarter. Best with three or more seats."),
    )


@dataclass(frozen=True)
class Options2(Options):
    """The ways to vary Cubicles."""

    late_charge: bool = field(
        default=False,
        metadata=described("The house charge waits until Quarter 24. Not in rules version 1."),
    )


VARIANTS = (
    Variant("two-seats", 2),
    Variant("auction", 3, {"auction": True}),
    Variant("four-seats-rotating", 4, {"rotate_start": True}),
    Variant("eight-seats", 8),
)
VARIANTS_2 = (*VARIANTS, Variant("four-seats-late-charge", 4, {"late_charge": True}))
