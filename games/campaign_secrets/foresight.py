"""Looks one move ahead, up to the next seat's draw."""

from collections.abc import Sequence

from games.campaign_secrets import play
from games.campaign_secrets.cards import ELECTION_DAY, AnyCard, Deck, Loss, Secret, Take
from games.campaign_secrets.choices import defences, divide, playable
from games.campaign_secrets.effects.cards import TurnStarted
from games.campaign_secrets.effects.secrets import SecretInspected, SecretRevealed
from games.campaign_secrets.features import Features
from games.campaign_secrets.moves import Defend, Discard, Play
from games.campaign_secrets.state import State
from games.campaign_secrets.strategy import Outlook
from games.chance import Chance
from games.foresight import Foresight
from games.protocol import Ask, Move, Seat, Table

# How many ways to play one card are compared.
WAYS = 3
WIDE_MARGIN = 20


class CampaignForesight(Foresight[State]):
    stops_before = (SecretRevealed,)
    stops_after = (TurnStarted,)
    leaves_out = (SecretInspected,)

    def __init__(self, deck: Deck, features: Features) -> None:
        self._deck, self._features = deck, features

    def candidates(self, state: State, ask: Ask) -> Sequence[Move]:
        deck, seat = self._deck, ask.seat
        if reveal := state.reveal:
            if state.secrets[reveal.secret].holder != seat:
                return [Defend()]
            needed = reveal.strength - reveal.defence
            enough = {
                (strength, len(move.cards)): move
                for move in defences(state, deck, seat)
                if needed <= (strength := deck.strength(move.cards)) <= needed + 1
            }
            return [Defend(), *enough.values()]
        if not (cards := playable(state, deck, seat)):
            return [Discard(key) for key in sorted(set(state.hands[seat]))]
        outlook = Outlook(state, deck, seat)
        return [move for card in cards for move in _ways(outlook, card)]

    def outcomes(self, state: State, seat: Seat, move: Move) -> Sequence[State]:
        def rules(table: Table[State]) -> None:
            play.make(table, self._deck, seat, move)

        return [self.advance(state, rules)]

    def features(self, state: State, seat: Seat) -> list[float]:
        return self._features.of(state, seat)

    def margin(self, state: State, seat: Seat) -> float | None:
        if not state.over:
            return None
        scores = state.scores
        return (scores[seat] - max(scores[each] for each in state.opponents(seat))) / WIDE_MARGIN

    def reshuffled(self, state: State, chance: Chance) -> State:
        twin = state.copy()
        twin.pile = pile = chance.shuffled(key for key in state.pile if key != ELECTION_DAY)
        if state.election_day_within:
            beneath = chance.below(min(state.election_day_within, len(state.pile)))
            pile.insert(len(pile) - beneath, ELECTION_DAY)
        return twin


def _ways(outlook: Outlook, card: AnyCard) -> Sequence[Play]:
    """The most promising ways to play a card. Of those that look alike, only the first."""
    state, me, rivals = outlook.state, outlook.seat, outlook.rivals
    match card:
        case Secret():
            return [Play(card.key, me), Play(card.key, rivals[0])]
        case Loss():
            return [Play(card.key, rival) for rival in rivals[:WAYS]]
        case Take():
            orders = (rivals[at:] + rivals[:at] for at in range(min(WAYS, len(rivals))))
            divisions = dict.fromkeys(divide(state, card, order) for order in orders)
            return [Play(card.key, me, shares=shares) for shares in divisions]
    by_value: dict[float, Play] = {}
    for value, move in outlook.plays(card):
        by_value.setdefault(value, move)
    return [by_value[value] for value in sorted(by_value, reverse=True)[:WAYS]]
