"""Swaps and lateral transfers. No answer to a seat depends on another seat's hand."""

from dataclasses import replace

from games.cubicles.cards import Deck
from games.cubicles.effects.swaps import EventsHanded, OfferDropped, OfferMade, OfferShown, SwapMade
from games.cubicles.moves import Accept, Decline, Offer, Withdraw
from games.cubicles.refusals import among, one_of
from games.cubicles.state import OFFERS_A_TURN, Proposal, State
from games.protocol import Move, OfferClosed, OfferRepeated, Refusal, Seat, Table, counted, listed


def decide(table: Table[State], deck: Deck, seat: Seat, move: Move) -> None:
    match move:
        case Offer():
            make(table, checked(table.state, deck, seat, move))
        case Accept():
            accept(table, deck, open_to(table.state, seat, move.offer), move.events)
        case Decline():
            open_to(table.state, seat, move.offer)
            table.emit(OfferDropped(move.offer, seat, "declines", rule="CU-26"))
        case Withdraw():
            if not any((o.number, o.by) == (move.offer, seat) for o in table.state.open_offers):
                raise OfferClosed("You have no open offer of that number.")
            table.emit(OfferDropped(move.offer, seat, "withdraws", rule="CU-26"))


def open_to(state: State, seat: Seat, number: int) -> Proposal:
    for offer in state.open_offers:
        if (offer.number, offer.to) == (number, seat):
            return offer
    raise OfferClosed("That offer is not open to you: it may be answered, withdrawn or lapsed.")


def partners(state: State, seat: Seat) -> list[Seat]:
    """The seats that this one may swap with."""
    if state.step == "over" or state.places[seat] or seat in state.departed:
        return []
    return [rival for rival in state.rivals(seat) if rival not in state.departed]


def may_transfer(state: State, seat: Seat, other: Seat) -> bool:
    return state.step in ("wagons", "cya") and state.turn in (seat, other)


def proposal(state: State, deck: Deck, seat: Seat, move: Offer) -> Proposal:
    (gives, shown), (takes, named) = deck.split(move.give), deck.split(move.take)
    wanted = len(named) + move.any_events
    number = state.last_offer + 1
    return Proposal(number, seat, move.to, gives, takes, len(shown), wanted, shown, named)


def repeats(state: State, offer: Proposal) -> bool:
    return any(replace(other, number=offer.number) == offer for other in state.open_offers)


def checked(state: State, deck: Deck, seat: Seat, move: Offer) -> Proposal:
    if move.to not in (others := partners(state, seat)):
        advice = f"Set `to` to {one_of(others)}." if others else "You have nobody to swap with."
        raise Refusal("CU-25", f"A swap is between two seats that are still playing. {advice}")
    offer = proposal(state, deck, seat, move)
    known = len(offer.gives + offer.shown + offer.takes + offer.named)
    if known < len(move.give) + len(move.take) or move.any_events < 0:
        raise Refusal("CU-25", "Name only Assets, Events and Employees, and no count below 0.")
    if repeats(state, offer):
        raise OfferRepeated("That offer is already open.")
    if state.offers_made[seat] >= OFFERS_A_TURN:
        raise Refusal("CU-29", "You have made your three offers. Offer again next turn.")
    if not known and not move.any_events:
        raise Refusal("CU-26", "An offer must give or ask for at least one card.")
    if not among(move.give, own := state.holdings[seat] + state.hands[seat]):
        raise Refusal("CU-25", f"Give only cards that you have: {listed(own)}.")
    if not among(offer.takes, theirs := state.holdings[move.to]):
        raise Refusal("CU-25", f"Ask only for Resources that they have: {listed(theirs)}.")
    if offer.events_taken > (size := len(state.hands[move.to])):
        raise Refusal("CU-27", f"They hold {counted(size, 'Event')}. Ask for no more than that.")
    if refusal := transfer_fault(state, deck, offer):
        raise refusal
    return offer


def transfer_fault(state: State, deck: Deck, offer: Proposal) -> Refusal | None:
    leaving, joining = (
        [k for k in side if k in deck.employees] for side in (offer.gives, offer.takes)
    )
    if len(leaving) != len(joining):
        return Refusal("CU-31", "A transfer is Employee for Employee: as many each way.")
    if leaving and not may_transfer(state, offer.by, offer.to):
        return Refusal("CU-31", "A transfer needs one party to be in its Wagons or CYA step.")
    if not state.delegated.isdisjoint(leaving + joining):
        return Refusal("CU-31", "Only Employees that are not delegated can be transferred.")
    return None


def acceptance_fault(
    state: State, deck: Deck, offer: Proposal, chosen: tuple[str, ...]
) -> Refusal | None:
    there = among(offer.gives, state.holdings[offer.by]) and among(
        offer.takes, state.holdings[offer.to]
    )
    if offer.stale or not there:
        return Refusal("CU-28", "A card in this offer has gone, so none is swapped. Decline it.")
    if len(chosen) != offer.unnamed or not among(offer.named + chosen, state.hands[offer.to]):
        return Refusal(
            "CU-27",
            "To accept, hold each Event that is asked for by name, and put "
            f"{counted(offer.unnamed, 'other Event')} from your hand in `events`. Or decline.",
        )
    return transfer_fault(state, deck, offer) or timing_fault(state, deck, offer)


def timing_fault(state: State, deck: Deck, offer: Proposal) -> Refusal | None:
    """From version 2, a swap waits while it could change the totals in a rival's choices."""
    if state.version == 1:
        return None
    resources = offer.gives + offer.takes
    if state.fight:
        if resources and state.turn in (offer.by, offer.to):
            return Refusal("CU-40", "An attack is fixed once declared. Accept after this fight.")
        if offer.by == state.fight.defender:
            return Refusal("CU-40", "Its maker is choosing a defence. Accept after this fight.")
    elif offer.by == state.turn and state.step in ("wagons", "attack"):
        perks = {deck.resources[key].perk for key in resources}
        if not perks.isdisjoint(("teamwork", "type-skillz")):
            return Refusal(
                "CU-40",
                "This would change the Skillz of the attacks that its maker is choosing from. "
                "Accept in their CYA step, or make them the same offer.",
            )
    return None


def make(table: Table[State], offer: Proposal) -> None:
    parties = (offer.number, offer.by, offer.to)
    counts = (offer.events_given, offer.events_taken)
    table.emit(OfferMade(*parties, offer.gives, offer.takes, *counts, rule="CU-26"))
    # Sent whenever Events are involved, so that its presence says nothing about naming.
    if offer.events_given or offer.events_taken:
        table.emit(OfferShown(*parties, offer.shown, offer.named, rule="CU-27"))


def accept(table: Table[State], deck: Deck, offer: Proposal, chosen: tuple[str, ...]) -> None:
    if refusal := acceptance_fault(table.state, deck, offer, chosen):
        raise refusal
    staff = tuple(key for key in offer.gives + offer.takes if key in deck.employees)
    rule = "CU-31" if staff else "CU-25"
    table.emit(
        SwapMade(offer.number, offer.by, offer.to, offer.gives, offer.takes, staff, rule=rule)
    )
    if offer.shown:
        table.emit(EventsHanded(offer.by, offer.to, offer.shown, rule="CU-27"))
    if offer.events_taken:
        table.emit(EventsHanded(offer.to, offer.by, offer.named + chosen, rule="CU-27"))
