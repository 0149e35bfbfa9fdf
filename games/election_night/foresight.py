"""Looks one move ahead, up to the next state to be turned and the next seat's roll."""

from collections.abc import Sequence

from games.chance import Chance
from games.election_night import play
from games.election_night.cards import Box
from games.election_night.choices import claims, dice_moves, nominations
from games.election_night.effects.election import StatesTurned
from games.election_night.effects.influence import TurnStarted
from games.election_night.features import Features
from games.election_night.moves import AskPartner, Claim, Give, Nominate, Pass, Pledge, Reroll
from games.election_night.state import State
from games.election_night.strategy import AVERAGE_CARD, best_request
from games.foresight import Foresight
from games.protocol import Ask, Move, Seat, Table

WIDE_MARGIN = 100
# Two seats that both hoard can stall. Once a match is behind this pace, each further turn makes
# a pass seem worse by so much margin.
FIRST_TURNS, TURNS_A_STATE, IMPATIENCE = 36, 3, 0.02
# Faces of the two influence dice, in which each type comes up equally often.
TYPICAL_ROLLS = ((1, 2), (3, 4), (1, 3), (2, 4))


class ElectionForesight(Foresight[State]):
    stops_after = (TurnStarted,)
    leaves_out = (StatesTurned,)

    def __init__(self, box: Box) -> None:
        self._box = box
        self._features = Features(box)

    def candidates(self, state: State, ask: Ask) -> Sequence[Move]:
        box, seat = self._box, ask.seat
        match state.phase:
            case "candidate":
                return nominations(state, box, seat)
            case "dice":
                return dice_moves(state, seat)
            case "claim":
                # Asking the partner costs nothing, so it always comes first.
                request = best_request(state, box, seat)
                return [request] if request else [*claims(state, box, seat), Pass()]
        return ()

    def outcomes(self, state: State, seat: Seat, move: Move) -> Sequence[State]:
        def rules(table: Table[State]) -> None:
            if not isinstance(move, (Claim, Nominate)):
                _average_unseen_cards(table.state, seat)
            play.make(table, self._box, seat, move)

        if isinstance(move, (AskPartner, Give, Pledge)):
            return ()
        if isinstance(move, Reroll):
            return [self.advance(state, rules, dice) for dice in TYPICAL_ROLLS]
        return [self.advance(state, rules)]

    def features(self, state: State, seat: Seat) -> list[float]:
        return self._features.of(state, seat)

    def margin(self, state: State, seat: Seat) -> float | None:
        if not state.verdict:
            return None
        best = max(map(state.side_votes, state.opponents(seat)))
        return (state.side_votes(seat) - best) / WIDE_MARGIN

    def reshuffled(self, state: State, chance: Chance) -> State:
        twin = state.copy()
        twin.decks = [tuple(chance.shuffled(deck)) for deck in state.decks]
        twin.state_deck = tuple(chance.shuffled(state.state_deck))
        return twin

    def reluctance(self, state: State, move: Move) -> float:
        if not isinstance(move, Pass):
            return 0
        due = FIRST_TURNS + TURNS_A_STATE * sum(map(len, state.won))
        return IMPATIENCE * max(0, state.turn_number - due)


def _average_unseen_cards(state: State, seat: Seat) -> None:
    state.decks = [(AVERAGE_CARD,) * len(deck) for deck in state.decks]
    for other in state.seats:
        if other != seat:
            state.hands[other] = [(AVERAGE_CARD,) * len(held) for held in state.hands[other]]
