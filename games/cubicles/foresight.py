"""Looks one move ahead, up to the next card to be drawn or turned up."""

from collections.abc import Iterator, Sequence

from games.chance import Chance
from games.cubicles import dispatch
from games.cubicles.aims import Playable, playable
from games.cubicles.cards import Deck
from games.cubicles.choices import bids, defences
from games.cubicles.effects.quarters import DeckRefilled, EventsDrawn, QuarterStarted
from games.cubicles.features import Features
from games.cubicles.firm import Firm
from games.cubicles.moves import Attack, Defend, Draw, EndTurn, Pass, Play
from games.cubicles.state import HAND_SIZE, POINT, State
from games.cubicles.strategy import guards, keenest_first, worth
from games.foresight import Foresight
from games.protocol import Ask, Move, Seat, Table

# How many rivals, and how many cards in play, are tried as the target of one move.
TARGETS = 3
# Both seats' dice in a softball game, spread as their difference is.
TYPICAL_SOFTBALL = ((1, 4), (2, 3), (3, 3), (4, 3), (5, 2))
LONG_MATCH = 30


class CubiclesForesight(Foresight[State]):
    stops_before = (EventsDrawn, DeckRefilled)
    stops_after = (QuarterStarted,)

    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        self._features = Features(deck)

    def candidates(self, state: State, ask: Ask) -> Sequence[Move]:
        if ask.kind in ("offer", "draw", "discard"):
            return ()
        deck, seat = self._deck, ask.seat
        firm = Firm(state, deck, seat)
        if state.step == "hiring":
            return [Pass(), *bids(firm)]
        cards = playable(state, deck, seat)
        plays = [move for each in cards for move in _plays(firm, each)]
        if state.fight:
            skillz = Firm(state, deck, state.turn).attack(state.fight.attackers)
            usual = [Defend(guards(firm, skillz, thrifty)) for thrifty in (False, True)]
            return [*dict.fromkeys([*usual, *defences(firm)]), *plays]
        if draws := [move for move in plays if self._draws(move)]:
            return draws[:1]
        hand = sorted(state.hands[seat], key=lambda key: worth(deck, key))
        moves: list[Move] = [EndTurn(excess=tuple(hand[:-HAND_SIZE])), *plays]
        if state.step == "attack" and any(deck.events[key].timing == "steps" for key in hand):
            moves.append(Pass())
        return moves if state.step == "cya" else [*moves, *_attacks(firm)]

    def outcomes(self, state: State, seat: Seat, move: Move) -> Sequence[State]:
        def rules(table: Table[State]) -> None:
            dispatch.make(table, self._deck, seat, move)

        if move.anytime or self._draws(move):
            return ()
        if isinstance(move, Play) and self._deck.actions[move.card].action == "softball":
            return [self.advance(state, rules, dice) for dice in TYPICAL_SOFTBALL]
        return [self.advance(state, rules)]

    def features(self, state: State, seat: Seat) -> list[float]:
        return self._features.of(state, seat)

    def margin(self, state: State, seat: Seat) -> float | None:
        """Money counts for nothing at the end, so a quick win is the wide one."""
        if state.places[seat]:
            return 0.0
        return max(0, 1 - state.quarter / LONG_MATCH) if state.step == "over" else None

    def reshuffled(self, state: State, chance: Chance) -> State:
        twin = state.copy()
        twin.decks = {pile: chance.shuffled(cards) for pile, cards in state.decks.items()}
        return twin

    def _draws(self, move: Move) -> bool:
        if isinstance(move, Play):
            return self._deck.actions[move.card].action == "draw"
        return isinstance(move, Draw)


def _plays(firm: Firm, each: Playable) -> list[Play]:
    """The ways to play a card that could do some good."""
    state, deck = firm.state, firm.deck
    rivals = sorted(each.rivals, key=state.budgets.__getitem__)[:TARGETS]
    match deck.actions[each.card].action:
        case "skillz":
            attackers = [] if state.step == "cya" else keenest_first(firm)
            return [Play(each.card, target=key) for key in attackers[:1]]
        case "clout":
            return [Play(each.card, target=key) for key in firm.by_clout()[: bool(state.fight)]]
        case "delegate" | "fire" | "remove":
            targets = sorted(each.targets, key=lambda key: -deck.resources[key].cost)
            return [Play(each.card, target=key) for key in targets[:TARGETS]]
        case "softball":
            return [Play(each.card, rival, max(each.targets, key=firm.skillz)) for rival in rivals]
        case "fine":
            return [Play(each.card, rival) for rival in rivals]
    return [Play(each.card)]


def _attacks(firm: Firm) -> Iterator[Attack]:
    state, able = firm.state, keenest_first(firm)
    if not able:
        return

    def hardness(seat: Seat) -> float:
        rival = Firm(state, firm.deck, seat)
        return rival.defence(rival.ready) + state.budgets[seat] / POINT / 3

    rivals = state.rivals(firm.seat)
    if len(rivals) > TARGETS:
        rivals = sorted(rivals, key=hardness)[:TARGETS]
    sizes = sorted({1, 2, len(able) - 2, len(able) - 1, len(able)}, reverse=True)
    for team in (firm.led(able[:size]) for size in sizes if 0 < size <= len(able)):
        yield from (Attack(rival, team) for rival in rivals)
