"""Stages a position from the real deck, so that a test reads like an example of play."""

import pytest

from games.campaign_secrets import CampaignSecrets
from games.campaign_secrets.cards import ELECTION_DAY, PRIMARIES, spread
from games.campaign_secrets.moves import Defend, Play, Share
from games.campaign_secrets.state import PlacedSecret
from games.game import Variant
from games.protocol import Refusal
from tests.games.simulation import Simulation

# conftest.py replaces this with each version in turn.
GAME = CampaignSecrets(version=1)

GAIN_1, GAIN_3 = "kiss-a-baby", "whistle-stop-tour"
EARLY_GAIN = "exploratory-committee"
LATE_GAIN = "convention-balloon-drop"
TRAILING_GAIN = "plucky-underdog"
LOSS_3 = "wrong-town-right-speech"
TAKE_3, TAKE_4_LIMIT_2 = "bigger-promises", "big-tent"
REVEAL_1, REVEAL_2, REVEAL_3 = "anonymous-tip", "chatty-barber", "student-newspaper"
DEFENCE_1, DEFENCE_2 = "no-comment", "escaped-zoo-penguin"
LOOK, SHIFT, SWAP = "opposition-research", "pass-the-buck", "identical-briefcases"
COST_5_BENEFIT_2, COST_1_BENEFIT_4 = "forgot-to-vote", "secretly-reads-the-bills"


def only_in(version):
    """Marks a test of a rule that differs between versions."""
    return pytest.mark.parametrize("version", [version])


class Match(Simulation):
    def __init__(self, seats, seed=0, **how):
        super().__init__(GAME, Variant("staged", seats), seed, **how)

    @property
    def votes(self):
        return self.state.votes

    @property
    def asked(self):
        return [ask.seat for ask in self.asks]

    @property
    def choices(self):
        return GAME.choices(self.state, self.asks[0])

    def view(self, seat):
        return GAME.view(self.state, seat)

    def secrets_seen_by(self, seat):
        """Table number to card, or to None for one that this seat does not know."""
        return {s.number: s.card for each in self.view(seat).candidates for s in each.secrets}

    def all_of(self, tag):
        return [effect for effect in self.effects if effect.type == tag]

    def story(self, seat):
        return " ".join(filter(None, (e.text(self.words) for e in self.effects if e.seen_by(seat))))

    def plays(self, card, on, **details):
        self.play(self.state.turn, Play(card, on, **details))
        return self

    def defends(self, seat, *cards):
        self.play(seat, Defend(cards))
        return self

    def everyone_passes(self):
        while self.state.reveal:
            self.defends(self.asked[0])
        return self

    def refusal(self, move, seat=0):
        """The refusal of a move, which must leave the table and the dice as they were."""
        before, draws = self.state.copy(), self.chance.draws
        with pytest.raises(Refusal) as refused:
            self.play(seat, move)
        assert (self.state, self.chance.draws) == (before, draws)
        return refused.value


def given(
    votes=(10, 10), hands=None, secrets=None, top=(), discards=(), late=False, turn_number=11, **how
):
    """Seat 0 is to play. Secrets are numbered from 1, each placed by the seat after its holder.

    The pile is `top`, then every other card. `late` means that the Primaries are past.
    """
    match = Match(len(votes), first_seat=0, **how)
    match.steps.clear()
    state = match.state
    state.votes, state.undecided = list(votes), 100 - sum(votes)
    state.hands = [list((hands or {}).get(seat, ())) for seat in state.seats]
    state.discards, state.turn_number = list(discards), turn_number
    for holder, cards in (secrets or {}).items():
        placer = (holder + 1) % len(votes)
        for card in cards:
            state.secrets_placed += 1
            state.secrets[state.secrets_placed] = PlacedSecret(card, holder, placer, (placer,))
    rest = [*spread(GAME.deck.copies), ELECTION_DAY if late else PRIMARIES]
    placed = [secret.card for secret in state.secrets.values()]
    for card in [*top, *discards, *placed, *(card for hand in state.hands for card in hand)]:
        rest.remove(card)
    state.pile = [*top, *rest]
    if late:
        state.stage, state.aside = "after-primaries", [PRIMARIES]
        state.election_day_within = len(state.pile)
    return match


def election(votes, hands=None, departed=(), **position):
    """The count after a last turn that changes nothing."""
    hands = {**(hands or {}), 0: [TAKE_3]}
    match = given(votes, hands, top=[ELECTION_DAY], late=True, **position)
    match.state.departed = frozenset(departed)
    return match.plays(TAKE_3, on=0)


def shares(*pairs):
    return tuple(Share(seat, points) for seat, points in pairs)
