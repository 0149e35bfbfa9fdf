"""A second table that one viewer cannot tell from the first. It uses neither view nor imagine."""

from games.campaign_secrets import CampaignSecrets

CARDS = CampaignSecrets(version=1).cards


def disguise(state, seat, rng):
    """A copy with all that `seat` (None for a spectator) may not know dealt afresh."""
    twin = state.copy()
    rivals = [other for other in range(len(twin.hands)) if other != seat]
    counted = twin.stage == "election-day"
    unknown = [
        n for n, secret in twin.secrets.items() if not counted and seat not in secret.known_by
    ]
    milestones = [key for key in twin.pile if CARDS[key].type == "milestone"]

    loose = [key for key in twin.pile if key not in milestones]
    loose += [key for rival in rivals for key in twin.hands[rival]]
    loose += [twin.secrets[number].card for number in unknown]

    for number in unknown:
        card = rng.choice([key for key in loose if CARDS[key].type == "secret"])
        loose.remove(card)
        twin.secrets[number] = twin.secrets[number]._replace(card=card)
    rng.shuffle(loose)
    for rival in rivals:
        twin.hands[rival] = [loose.pop() for _ in twin.hands[rival]]
    for key in milestones:
        size = len(loose) + 1
        highest = max(0, size - twin.election_day_within) if key == "election-day" else 0
        loose.insert(rng.randrange(highest, size), key)
    twin.pile = loose
    return twin
