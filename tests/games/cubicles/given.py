"""Stages a position from the real decks, so that a test reads like an example of play."""

import pytest

from games.cubicles import Cubicles
from games.cubicles.moves import Attack, Defend, Pass
from games.game import Variant
from games.protocol import Refusal
from tests.games.simulation import Simulation, by_default

VERSIONS = {number: Cubicles(version=number) for number in (1, 2)}
# The `version` fixture replaces these two, so that each test runs under each version.
GAME = VERSIONS[1]
DECK = GAME.deck

VP, DIRECTOR, GOSSIP = "recently-promoted-vice-president", "director-of-it", "office-gossip"
CALLER, COUNTER = "cold-caller", "bean-counter"  # 2/2 and 1/2.
REFUND, TRAIL, ESPRESSO, STORM = "tax-refund", "paper-trail", "triple-espresso", "reply-all-storm"
COPIER, CAFETERIA = "new-copier", "cafeteria"


def only(number):
    """Marks a test of a rule that differs between the versions."""
    return pytest.mark.parametrize("version", [number], indirect=True)


class Match(Simulation):
    def __init__(self, seats=2, seed=0, options=None, **how):
        super().__init__(GAME, Variant("staged", seats, options or {}), seed, **how)

    @property
    def asked(self):
        return self.asks[0][:2]

    @property
    def budgets(self):
        return [budget // 1000 for budget in self.state.budgets]

    def then(self, *moves):
        for move in moves:
            self.play(self.asks[0].seat, move)
        return self

    def fight(self, attackers, defenders=(), rival=1):
        return self.then(Attack(rival, tuple(attackers)), Defend(tuple(defenders)))

    def all_pass(self):
        return self.then(*[Pass()] * len(self.state.order))

    def next_quarter(self):
        quarter = self.state.quarter
        while self.asks and self.state.quarter == quarter:
            self.advance(by_default)
        return self

    def refused(self, move, seat=None):
        """The rule that refuses a move, which must leave the table as it was."""
        before = self.state.copy()
        with pytest.raises(Refusal) as refusal:
            self.play(self.asks[0].seat if seat is None else seat, move)
        assert self.state == before
        return refusal.value.rule


def given(*holdings, hands=(), budgets=(100, 100), pool=(), step="wagons", quarter=2, **options):
    """Seat 0 starts and is to play. Budgets are in thousands, and no seat has a Corporation."""
    match = Match(len(budgets), options=options, first_seat=0)
    match.steps.clear()
    state = match.state = GAME.new_state(len(budgets), match.options)
    state.budgets, state.step, state.quarter = [1000 * each for each in budgets], step, quarter
    places = [
        (state.pool, pool),
        *zip(state.holdings, holdings, strict=False),
        *zip(state.hands, hands, strict=False),
    ]
    for place, cards in places:
        for key in cards:
            state.decks["events" if key in DECK.events else "resources"].remove(key)
            place.append(key)
    return match
