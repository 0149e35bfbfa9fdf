"""A seat's strength, with every perk and boost counted. All of it is public."""

from collections.abc import Sequence

from games.cubicles.cards import Deck, Perk
from games.cubicles.state import POINT, RAISE, State
from games.protocol import Seat


class Firm:
    """One seat as it stands now. Make another after the state has changed."""

    def __init__(self, state: State, deck: Deck, seat: Seat) -> None:
        self.state, self.deck, self.seat = state, deck, seat
        held = state.holdings[seat]
        self.staff = [key for key in held if key in deck.employees]
        self.ready = [k for k in self.staff if k not in state.delegated and k not in state.defended]
        self._perks: dict[tuple[Perk | None, str | None], int] = {}
        for key in (state.corporations[seat], *held):
            if card := deck.perks.get(key):
                kind = (card.perk, card.favours)
                self._perks[kind] = self._perks.get(kind, 0) + card.amount

    def perk(self, perk: Perk, role: str | None = None) -> int:
        return self._perks.get((perk, role), 0)

    def skillz(self, key: str) -> int:
        card = self.deck.employees[key]
        boost = self.state.boosts.get(key, (0, 0))[0]
        return card.skillz + boost + self.perk("type-skillz", card.role)

    def clout(self, key: str) -> int:
        card = self.deck.employees[key]
        boost = self.state.boosts.get(key, (0, 0))[1]
        return card.clout + boost + self.perk("type-clout", card.role)

    def knack(self, key: str, perk: Perk) -> int:
        """What an Employee's own perk adds in one position of a fight."""
        card = self.deck.employees[key]
        return card.amount if card.perk == perk else 0

    def attack(self, team: Sequence[str]) -> int:
        total = sum(map(self.skillz, team))
        if len(team) > 1:
            total += self.perk("teamwork") + self.knack(team[0], "lead")
            total += sum(self.knack(key, "support") for key in team[1:])
        return total

    def defence(self, team: Sequence[str]) -> int:
        """Includes the cover in the fight that this seat is defending."""
        fight = self.state.fight
        total = fight.cover if fight and fight.defender == self.seat else 0
        if team:
            total += sum(map(self.clout, team)) + self.perk("defence")
            total += self.knack(team[0], "front") + sum(self.knack(k, "backup") for k in team[1:])
        return total

    def damage(self, attacker: "Firm", margin: int) -> int:
        """What this seat owes when Skillz exceed Clout by `margin`."""
        if margin <= 0:
            return 0
        return max(0, margin * POINT + attacker.perk("spoils") - self.perk("cushion"))

    def price(self, key: str) -> int:
        """The least that this seat may bid."""
        if self.state.lot and self.state.lot.card == key:
            return self.state.lot.amount + RAISE
        return max(0, self.deck.resources[key].cost - self.discount(key)) + self.rebate(key)

    def discount(self, key: str) -> int:
        return self.perk("discount") if key in self.deck.employees else 0

    def rebate(self, key: str) -> int:
        """What comes off a winning bid. From version 2, an auction gives the discount this way."""
        return self.discount(key) if self.state.auction and self.state.version > 1 else 0

    def bid_limit(self, key: str) -> int:
        """The lowest bid that would leave this seat with $0."""
        return self.state.budgets[self.seat] + self.rebate(key)

    def by_clout(self) -> list[str]:
        """Ready Employees, the best free defender first."""
        return sorted(self.ready, key=lambda key: -self.clout(key) - self.knack(key, "front"))

    def led(self, team: Sequence[str]) -> tuple[str, ...]:
        """These attackers, with the best leader first."""
        return tuple(sorted(team, key=lambda k: self.knack(k, "support") - self.knack(k, "lead")))
