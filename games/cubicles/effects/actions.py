"""Cards played, fights and money."""

from dataclasses import dataclass, replace
from typing import Literal

from games.cubicles.state import Fight, State
from games.protocol import PublicEffect, Seat, Words


@dataclass(frozen=True)
class EventPlayed(PublicEffect[State]):
    """An Event goes from a hand to the discards."""

    seat: Seat
    card: str
    type: Literal["event.played"] = "event.played"

    def apply(self, state: State) -> None:
        state.discard_event(self.seat, self.card)

    def text(self, words: Words) -> str:
        return f"{words.seat(self.seat)} plays {words.card(self.card)}."


@dataclass(frozen=True)
class AssetUsed(PublicEffect[State]):
    """An Asset is used up for the Quarter."""

    seat: Seat
    card: str
    type: Literal["asset.used"] = "asset.used"

    def apply(self, state: State) -> None:
        state.spent.add(self.card)

    def text(self, words: Words) -> str:
        return f"{words.seat(self.seat)} uses {words.card(self.card)}."


@dataclass(frozen=True)
class MoneyGained(PublicEffect[State]):
    """The bank pays a seat."""

    seat: Seat
    amount: int
    type: Literal["money.gained"] = "money.gained"

    def apply(self, state: State) -> None:
        state.pay(self.seat, -self.amount)

    def text(self, words: Words) -> str:
        return f"{words.seat(self.seat)} gains ${self.amount:,}."


@dataclass(frozen=True)
class MoneyLost(PublicEffect[State]):
    """A seat pays the bank."""

    seat: Seat
    amount: int
    type: Literal["money.lost"] = "money.lost"

    def apply(self, state: State) -> None:
        state.pay(self.seat, self.amount)

    def text(self, words: Words) -> str:
        return f"{words.seat(self.seat)} loses ${self.amount:,}."


@dataclass(frozen=True)
class ChargeAvoided(PublicEffect[State]):
    """A perk keeps an Event from costing a seat money."""

    seat: Seat
    type: Literal["charge.avoided"] = "charge.avoided"

    def apply(self, state: State) -> None:
        """Nothing is paid."""

    def text(self, words: Words) -> str:
        return f"Events cannot cost {words.seat(self.seat)} money."


@dataclass(frozen=True)
class StaffBoosted(PublicEffect[State]):
    """Each of these Employees gains points until the Quarter ends."""

    employees: tuple[str, ...]
    skillz: int
    clout: int
    type: Literal["staff.boosted"] = "staff.boosted"

    def apply(self, state: State) -> None:
        for key in self.employees:
            skillz, clout = state.boosts.get(key, (0, 0))
            state.boosts[key] = (skillz + self.skillz, clout + self.clout)

    def text(self, words: Words) -> str:
        gain = f"{self.skillz} Skillz" if self.skillz else f"{self.clout} Clout"
        return f"+{gain} this Quarter for {words.cards(self.employees)}."


@dataclass(frozen=True)
class EmployeeDelegated(PublicEffect[State]):
    """A card delegates an Employee."""

    employee: str
    type: Literal["employee.delegated"] = "employee.delegated"

    def apply(self, state: State) -> None:
        state.delegated.add(self.employee)

    def text(self, words: Words) -> str:
        return f"{words.card(self.employee)} is delegated."


@dataclass(frozen=True)
class SoftballPlayed(PublicEffect[State]):
    """The challenger's die and its captain's Skillz, against the rival's die."""

    seat: Seat
    rival: Seat
    die: int
    skillz: int
    rival_die: int
    type: Literal["softball.played"] = "softball.played"

    def apply(self, state: State) -> None:
        """The loser's payment follows."""

    def text(self, words: Words) -> str:
        return (
            f"At softball {words.seat(self.seat)} rolls {self.die} and adds {self.skillz}. "
            f"{words.seat(self.rival)} rolls {self.rival_die}."
        )


@dataclass(frozen=True)
class AttackMade(PublicEffect[State]):
    """The attackers are delegated, and the rival is asked to defend."""

    seat: Seat
    rival: Seat
    attackers: tuple[str, ...]
    type: Literal["attack.made"] = "attack.made"

    def apply(self, state: State) -> None:
        state.delegated.update(self.attackers)
        state.step, state.fight = "attack", Fight(self.rival, self.attackers)

    def text(self, words: Words) -> str:
        return (
            f"{words.seat(self.seat)} attacks {words.seat(self.rival)} "
            f"with {words.cards(self.attackers)}."
        )


@dataclass(frozen=True)
class CoverAdded(PublicEffect[State]):
    """The defence gains Clout for this fight only."""

    clout: int
    type: Literal["cover.added"] = "cover.added"

    def apply(self, state: State) -> None:
        assert state.fight
        state.fight = replace(state.fight, cover=state.fight.cover + self.clout)

    def text(self, words: Words) -> str:
        return f"The defence gains {self.clout} Clout."


@dataclass(frozen=True)
class FightSettled(PublicEffect[State]):
    """The totals are counted. The first defender is free, and the rest are delegated."""

    seat: Seat
    defenders: tuple[str, ...]
    skillz: int
    clout: int
    type: Literal["fight.settled"] = "fight.settled"

    def apply(self, state: State) -> None:
        state.defended.update(self.defenders[:1])
        state.delegated.update(self.defenders[1:])
        state.fight = None

    def text(self, words: Words) -> str:
        team = words.cards(self.defenders) if self.defenders else "nobody"
        return (
            f"{words.seat(self.seat)} defends with {team}: "
            f"Skillz {self.skillz} against Clout {self.clout}."
        )


@dataclass(frozen=True)
class FirmFolded(PublicEffect[State]):
    """A seat is out, from among `place` that were still in. Its offers lapse."""

    seat: Seat
    place: int
    type: Literal["firm.folded"] = "firm.folded"

    def apply(self, state: State) -> None:
        state.put_out(self.seat, self.place)

    def text(self, words: Words) -> str:
        return f"{words.seat(self.seat)} is bankrupt, and out."
