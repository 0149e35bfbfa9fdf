"""Questions and moves, in words for the seat that is asked."""

from games.cubicles.cards import Deck
from games.cubicles.choices import loss
from games.cubicles.effects.swaps import goods
from games.cubicles.firm import Firm
from games.cubicles.moves import (
    Accept,
    Attack,
    Bid,
    Decline,
    Defend,
    Draw,
    EndTurn,
    Offer,
    Play,
    Withdraw,
)
from games.cubicles.state import Proposal, State
from games.protocol import Ask, Move, Seat, Words

PROMPTS = {
    "hiring": "Bid on a card in the pool, or pass.",
    "draw": "Will you draw an Event?",
    "wagons": "Circle the wagons: play cards or arrange a transfer, then attack or move on.",
    "attack": "Attack a rival, or move on to CYA.",
    "cya": "CYA: play cards or arrange a transfer, then end your turn.",
    "discard": "You may discard one card. Then keep no more than five Events.",
    "offer": "You have an offer to answer.",
}
PASSES = {
    "hiring": "Pass",
    "draw": "Do not draw",
    "wagons": "Go on to the attack step",
    "attack": "Go on to CYA",
    "cya": "Go on to the discard step",
}


def prompt(state: State, deck: Deck, ask: Ask, words: Words) -> str:
    if ask.kind == "auction" and (lot := state.lot):
        bid = f"{words.seat(lot.bidder)} bids ${lot.amount:,} for {words.card(lot.card)}"
        return f"{bid}. Will you raise?"
    if ask.kind == "defence" and (fight := state.fight):
        skillz = Firm(state, deck, state.turn).attack(fight.attackers)
        return (
            f"{words.seat(state.turn)} attacks you with {words.cards(fight.attackers)} "
            f"(Skillz {skillz}). Play any fight cards, then name your defenders."
        )
    return PROMPTS[ask.kind]


def label(state: State, deck: Deck, seat: Seat, move: Move, words: Words) -> str:
    if move.anytime:
        return swap_label(state, move, words)
    match move:
        case Bid():
            rebate = Firm(state, deck, seat).rebate(move.card)
            paid = f" (you pay ${move.amount - rebate:,})" if rebate else ""
            return f"Bid ${move.amount:,} for {words.card(move.card)}{paid}"
        case Draw():
            return "Draw"
        case Play():
            verb = "Play" if move.card in deck.events else "Use"
            target = f" on {words.card(move.target)}" if move.target else ""
            rival = "" if move.rival is None else f" against {words.seat(move.rival)}"
            return f"{verb} {words.card(move.card)}{target}{rival}"
        case Attack():
            skillz = Firm(state, deck, seat).attack(move.attackers)
            team = words.cards(move.attackers)
            return f"Attack {words.seat(move.rival)} with {team} (Skillz {skillz})"
        case Defend():
            return defence_label(Firm(state, deck, seat), move.defenders, words)
        case EndTurn():
            chosen = f", discarding {words.card(move.discard)}" if move.discard else ""
            cut = f", dropping {words.cards(move.excess)} to keep five" if move.excess else ""
            return f"End your turn{chosen}{cut}"
    return PASSES[state.step]


def defence_label(firm: Firm, team: tuple[str, ...], words: Words) -> str:
    action = f"Defend with {words.card(team[0])}" if team else "Do not defend"
    helpers = f", delegating {words.cards(team[1:])}" if team[1:] else ""
    return f"{action}{helpers} (Clout {firm.defence(team)}, lose ${loss(firm, team):,})"


def swap_label(state: State, move: Move, words: Words) -> str:
    if isinstance(move, Offer):
        wanted = goods(move.take, move.any_events, words)
        return f"Offer {words.seat(move.to)} {words.cards(move.give)} for {wanted}"
    assert isinstance(move, Accept | Decline | Withdraw)
    chosen = move.events if isinstance(move, Accept) else ()
    return (
        f"{move.type.title()} offer {move.offer}: {terms(state.offers[move.offer], chosen, words)}"
    )


def terms(offer: Proposal, chosen: tuple[str, ...], words: Words) -> str:
    given = words.cards(offer.gives + offer.shown)
    taken = goods(offer.takes + offer.named + chosen, offer.unnamed - len(chosen), words)
    return f"{given} from {words.seat(offer.by)} for {taken} from {words.seat(offer.to)}"
