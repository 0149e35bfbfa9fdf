"""Questions and moves, in words for the seat that is asked."""

from games.election_night.cards import (
    INFLUENCES,
    Box,
    Politician,
    spoken,
    spoken_cards,
    spoken_dice,
)
from games.election_night.moves import (
    AskPartner,
    Claim,
    Give,
    Nominate,
    Pledge,
    Reroll,
    Steal,
    TakeDice,
    TakeOne,
)
from games.election_night.payments import votes_of
from games.election_night.state import State
from games.protocol import Move, Seat, Words

ACTIONS = {
    "steal": "Take both cards, or steal one from an opponent.",
    "scandal": "Only one die counts. Choose which.",
    "reroll": "Take both cards, or roll both dice again.",
    "wild": "Take both cards, or one card of any type.",
}


def prompt(state: State, words: Words) -> str:
    match state.phase:
        case "candidate":
            return f"Choose your candidate{' and running mate' if state.running_mates else ''}."
        case "dice" if state.action:
            dice = spoken_dice(state.dice)
            return f"You rolled {dice}, with a {state.action.title()}. {ACTIONS[state.action]}"
        case "partner" if state.wish:
            return (
                f"{words.seat(state.turn)} asks for {spoken(state.wish.influence)} influence, "
                f"to win {words.card(state.wish.state)}. Will you give a card?"
            )
        case "pledge":
            return "Nobody has 270. Hear the leaders out, then pledge your votes to one."
    if state.may_ask:
        return "Claim a state, ask your partner for a card, or pass."
    return "Claim a state, or pass."


def label(state: State, box: Box, seat: Seat, move: Move, words: Words) -> str:
    match move:
        case Nominate():
            candidate, mate = box.candidates[move.candidate], move.running_mate
            second = f" with {introduced(box.running_mates[mate])}" if mate else ""
            return f"Nominate {candidate.party.title()} {introduced(candidate)}{second}"
        case TakeDice():
            return f"Take the dice: {spoken_dice(state.dice)}"
        case TakeOne():
            return f"Take one {spoken(move.influence)} card"
        case Steal():
            return f"Steal a {spoken(move.influence)} card from {words.seat(move.victim)}"
        case Reroll():
            return "Roll both dice again"
        case Claim():
            prize = f"{words.card(move.state)} ({votes_of(state, box, move.state)} votes)"
            return f"Claim {prize}, paying {spoken_cards(move.cards)}"
        case AskPartner():
            return f"Ask for {spoken(move.influence)} influence, to win {words.card(move.state)}"
        case Give(card=str(card)):
            return f"Give {words.card(card)} ({spoken_cards([card])})"
        case Give():
            return "Give no card"
        case Pledge():
            total = state.votes[seat] + state.votes[move.to]
            return f"Pledge to {words.seat(move.to)}, making {total} votes"
    return "Pass"


def introduced(card: Politician) -> str:
    modifiers = zip(INFLUENCES, card.modifiers, strict=True)
    return f"{card.name} ({', '.join(f'{spoken(kind)} {n:+}' for kind, n in modifiers if n)})"
