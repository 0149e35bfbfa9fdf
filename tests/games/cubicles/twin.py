"""A second table that one viewer cannot tell from the first. It uses neither view nor imagine."""

from collections import Counter
from dataclasses import replace

from tests.games.cubicles.given import DECK


def disguise(state, seat, rng):
    """A copy with all that `seat` (None for a spectator) may not know dealt afresh."""
    twin = state.copy()
    rivals = [other for other in twin.seats if other != seat]
    shown = {rival: Counter() for rival in rivals}
    for offer in twin.offers.values():
        if offer.to == seat and not offer.stale:
            shown[offer.by] |= Counter(offer.shown)
    loose = twin.decks["events"]
    for rival in rivals:
        loose += (Counter(twin.hands[rival]) - shown[rival]).elements()
    for cards in twin.decks.values():
        rng.shuffle(cards)
    for rival in rivals:
        hand = list(shown[rival].elements())
        twin.hands[rival] = hand + [loose.pop() for _ in twin.hands[rival][len(hand) :]]
    for offer in twin.offers.values():
        if seat not in (offer.by, offer.to):
            given = tuple(twin.hands[offer.by][: offer.events_given])
            named = tuple(rng.sample(DECK.event_copies, rng.randint(0, offer.events_taken)))
            stale = len(given) < offer.events_given
            twin.offers[offer.number] = replace(offer, shown=given, named=named, stale=stale)
    return twin
