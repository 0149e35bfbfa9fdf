"""Questions and moves, in words for the seat that is asked."""

from games.campaign_secrets.cards import (
    AnyCard,
    Deck,
    Gain,
    Look,
    Loss,
    Reveal,
    Secret,
    Shift,
    Swap,
    Take,
)
from games.campaign_secrets.choices import playable
from games.campaign_secrets.moves import Defend, Discard, Play
from games.campaign_secrets.state import State
from games.protocol import Move, Seat, Words, counted, listed


def prompt(state: State, deck: Deck, seat: Seat, words: Words) -> str:
    if reveal := state.reveal:
        return (
            f"{words.seat(state.turn)} plays {words.card(reveal.card)} to reveal "
            f"{secret_name(state, seat, reveal.secret, words)}. "
            f"Stopping it needs strength {reveal.strength - reveal.defence}. Will you defend?"
        )
    if playable(state, deck, seat):
        return "Play a card."
    return "None of your cards can be played. Discard one."


def label(state: State, deck: Deck, seat: Seat, move: Move, words: Words) -> str:
    if isinstance(move, Discard):
        return f"Discard {words.card(move.card)}"
    if isinstance(move, Defend):
        if not move.cards:
            return "Do not defend"
        return f"Defend with {words.cards(move.cards)} (strength {deck.strength(move.cards)})"
    assert isinstance(move, Play)
    card = deck.cards[move.card]
    outcome = purpose(state, seat, card, move, words)
    return f"Play {card.name} on {seat_name(seat, move.on, words)}: {outcome}"


def purpose(state: State, seat: Seat, card: AnyCard, move: Play, words: Words) -> str:
    named = [secret_name(state, seat, n, words) for n in (move.secret, move.swap_for) if n]
    match card:
        case Secret():
            return f"face down, cost {card.cost}, benefit {card.benefit}"
        case Gain() if state.undecided:
            return f"gain {counted(min(card.points, state.undecided), 'point')}"
        case Loss() if state.votes[move.on]:
            return f"lose {counted(min(card.points, state.votes[move.on]), 'point')}"
        case Take() if move.shares:
            shares = [f"{s.points} from {seat_name(seat, s.seat, words)}" for s in move.shares]
            return f"take {listed(shares)}"
        case Reveal() if named:
            return f"reveal {named[0]}"
        case Look() if named:
            return f"look at {named[0]}"
        case Shift() if named:
            return f"receive {named[0]}"
        case Swap() if named:
            return f"swap {named[0]} for {named[1]}"
    return "no effect"


def seat_name(viewer: Seat, seat: Seat, words: Words) -> str:
    return "yourself" if seat == viewer else words.seat(seat)


def secret_name(state: State, viewer: Seat, number: int, words: Words) -> str:
    secret = state.secrets[number]
    owner = "your" if secret.holder == viewer else f"{words.seat(secret.holder)}'s"
    known = f" ({words.card(secret.card)})" if viewer in secret.known_by else ""
    return f"{owner} secret {number}{known}"
