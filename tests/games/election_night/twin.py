"""A second table that one viewer cannot tell from the first. It uses neither view nor imagine."""

from games.election_night.cards import FACES, INFLUENCES, KEYS
from games.election_night.state import Wish


def disguise(state, seat, rng):
    """A copy with all that `seat` (None for a spectator) may not know dealt afresh."""
    twin = state.copy()
    in_team = seat in twin.side(twin.turn)
    known_loan = twin.loan and in_team
    if known_loan:
        twin.give_up(twin.turn, twin.loan)
    others = [hand for other, hand in enumerate(twin.hands) if other != seat]
    for index, deck in enumerate(twin.decks):
        loose = [*deck, *(value for hand in others for value in hand[index])]
        rng.shuffle(loose)
        for hand in others:
            hand[index] = tuple(sorted(loose.pop() for _ in hand[index]))
        twin.decks[index] = tuple(loose)
    twin.state_deck = tuple(rng.sample(twin.state_deck, len(twin.state_deck)))
    if known_loan:
        twin.receive(twin.turn, *FACES[twin.loan])
    elif twin.loan:
        index = FACES[twin.loan][0]
        twin.loan = KEYS[index, rng.choice(twin.hands[twin.turn][index])]
    if twin.wish and twin.row and not in_team:
        twin.wish = Wish(rng.choice(twin.row), rng.choice(INFLUENCES))
    return twin
