"""The legal moves. These depend only on public facts and the seat's own hand."""

from games.election_night.cards import FACES, HIGHEST_VALUE, INFLUENCES, Box, keys_of
from games.election_night.moves import (
    AskPartner,
    Claim,
    Give,
    Nominate,
    Pass,
    Pledge,
    Reroll,
    Steal,
    TakeDice,
    TakeOne,
)
from games.election_night.payments import cheapest, needs, shortfall, votes_of
from games.election_night.state import MAJORITY, State
from games.protocol import Choices, Move, Seat


def choices(state: State, box: Box, seat: Seat) -> Choices:
    """The first is always the default move."""
    match state.phase:
        case "candidate":
            return Choices(nominations(state, box, seat))
        case "dice":
            return Choices(dice_moves(state, seat))
        case "partner":
            return Choices([Give(), *map(Give, dict.fromkeys(keys_of(state.hands[seat])))])
        case "pledge":
            return Choices(pledges(state, seat))
    affordable = claims(state, box, seat)
    moves = [*affordable, Pass(), *requests(state, box, seat)]
    return Choices(moves, complete=not (affordable or state.may_ask))


def nominations(state: State, box: Box, seat: Seat) -> list[Nominate]:
    tickets = {other: ticket for other, ticket in enumerate(state.tickets) if ticket}
    taken = {key for each in tickets.values() for key in (each.candidate, each.running_mate)}
    rivals = [tickets[other] for other in state.opponents(seat) if other in tickets]
    closed = {box.candidates[ticket.candidate].party for ticket in rivals} - {"independent"}
    free = [c for c in box.candidates.values() if c.key not in taken and c.party not in closed]
    if not state.running_mates:
        return [Nominate(candidate.key) for candidate in free]
    return [
        Nominate(candidate.key, mate.key)
        for candidate in free
        for mate in box.running_mates.values()
        if mate.party == candidate.party and mate.key not in taken
    ]


def dice_moves(state: State, seat: Seat) -> list[Move]:
    match state.action:
        case "scandal":
            return [TakeOne(die) for die in dict.fromkeys(state.dice)]
        case "steal":
            return [TakeDice(), *steals(state, seat)]
        case "reroll":
            return [TakeDice(), Reroll()]
        case "wild":
            return [TakeDice(), *map(TakeOne, INFLUENCES)]
    return [TakeDice()]


def steals(state: State, seat: Seat) -> list[Steal]:
    return [
        Steal(victim, influence)
        for victim in state.opponents(seat)
        for influence, held in zip(INFLUENCES, state.hands[victim], strict=True)
        if held
    ]


def claims(state: State, box: Box, seat: Seat) -> list[Claim]:
    """The cheapest payment for each affordable state: the largest first, then the least paid."""
    hand, found = state.hands[seat], []
    for key in state.row:
        need = needs(state, box, seat, key)
        if not any(shortfall(hand, need)):
            found.append(Claim(key, cheapest(hand, need)))
    return sorted(found, key=lambda claim: (-votes_of(state, box, claim.state), paid(claim)))


def paid(claim: Claim) -> int:
    return sum(FACES[card][1] for card in claim.cards)


def requests(state: State, box: Box, seat: Seat) -> list[AskPartner]:
    """The sensible ones: for a state that one more card could win."""
    found = []
    for key in state.row if state.may_ask else ():
        short = shortfall(state.hands[seat], needs(state, box, seat, key))
        if 0 < sum(short) == max(short) <= HIGHEST_VALUE:
            found.append(AskPartner(key, INFLUENCES[short.index(max(short))]))
    return found


def pledges(state: State, seat: Seat) -> list[Pledge]:
    """To the leader first."""
    leaders = sorted(state.opponents(seat), key=lambda other: -state.votes[other])
    return [Pledge(to) for to in leaders if state.votes[to] + state.votes[seat] >= MAJORITY]
