"""Stages a position: seat 0 is on turn, and candidates have no modifiers unless given some."""

import pytest

from games.election_night import ElectionNight
from games.election_night.cards import FACES, INFLUENCES, by_type, keys_of
from games.election_night.moves import Claim, Pass
from games.election_night.state import ACTION_DIE, Ticket
from games.game import Variant
from games.protocol import Refusal
from tests.games.simulation import Loaded, Seeded, Simulation

VERSIONS = {version: ElectionNight(version) for version in (1, 2)}
# For what no version changes: the cards and the options.
GAME = VERSIONS[1]
BOX = GAME.box
ROW = ("alaska", "ohio", "texas")
FIVES = [f"{influence}-5" for influence in INFLUENCES]


class Match(Simulation):
    # The `version` fixture sets this for each test.
    version = 1

    def __init__(self, seats=2, seed=0, first_seat=0, **options):
        variant = Variant("staged", seats, options)
        super().__init__(VERSIONS[self.version], variant, seed, first_seat=first_seat)

    def makes(self, move):
        self.play(self.asks[0].seat, move)
        return self

    def refuses(self, move):
        """The rule that the refusal cites."""
        with pytest.raises(Refusal) as refused:
            self.makes(move)
        return refused.value.rule

    def rolls(self, first, second, action="blank", then=()):
        """Starts a turn for seat 0 with these dice. `then` loads later faces."""
        self.state.turn = self.seats - 1
        faces = [INFLUENCES.index(first), INFLUENCES.index(second), ACTION_DIE.index(action)]
        self.chance = Loaded(*(face + 1 for face in faces), *then)
        return self.makes(Pass())

    def hand(self, seat):
        return list(keys_of(self.state.hands[seat]))

    def held(self, seat):
        return self.view(None).campaigns[seat].held

    def view(self, seat):
        return self.game.view(self.state, seat)

    def latest(self, tag):
        return [effect for effect in self.steps[-1].effects if effect.type == tag]

    @property
    def listed(self):
        return self.game.choices(self.state, self.asks[0]).moves

    @property
    def default(self):
        return self.game.default(self.state, self.asks[0])

    @property
    def advice(self):
        return self.game.heuristic(self.state, self.asks[0], Seeded())

    @property
    def ranks(self):
        return {place.seat: place.rank for place in self.result.standings}


def given(seats=2, hands=None, votes=None, row=ROW, last=False, modifiers=(0, 0, 0, 0), **options):
    """Seat 0 has drawn. With `last`, no state is left face down."""
    match = Match(seats, **options)
    state = match.state
    state.tickets = [Ticket(key, None, modifiers) for key in list(BOX.candidates)[::3][:seats]]
    state.phase, state.turn_number, state.row = "claim", 1, tuple(row)
    state.state_deck = () if last else tuple(key for key in BOX.states if key not in row)
    state.votes = list(votes or [0] * seats)
    for seat, cards in (hands or {}).items():
        state.hands[seat] = [tuple(sorted(pile)) for pile in by_type(cards)]
        for index, value in map(FACES.get, cards):
            deck = list(state.decks[index])
            deck.remove(value)
            state.decks[index] = tuple(deck)
    return match


def exactly(amounts):
    """Cards that add up to these amounts."""
    return tuple(
        f"{influence}-{value}"
        for influence, amount in zip(INFLUENCES, amounts, strict=True)
        for value in (amount % 5, *[5] * (amount // 5))
        if value
    )


def price(key):
    return exactly(BOX.states[key].cost_2024)


def last_claim(votes, won=None, departed=()):
    """Seat 0 wins Alaska's 3 votes, the last on the table."""
    match = given(len(votes), {0: price("alaska")}, votes, row=["alaska"], last=True)
    match.state.won = won or match.state.won
    match.state.departed = frozenset(departed)
    return match.makes(Claim("alaska", price("alaska")))
