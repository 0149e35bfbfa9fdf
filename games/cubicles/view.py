"""What a seat may know, and a whole table imagined from no more than that."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import partial

from games.chance import Chance
from games.cubicles.aims import Playable, playable
from games.cubicles.cards import Deck
from games.cubicles.firm import Firm
from games.cubicles.play import stall_charge
from games.cubicles.state import HAND_SIZE, OFFERS_A_TURN, Fight, Lot, Proposal, State, Step
from games.cubicles.swaps import may_transfer, partners
from games.protocol import Seat, described


@dataclass(frozen=True)
class Worker:
    """An Employee in play. Its ratings include boosts and its firm's perks for its type."""

    card: str
    skillz: int
    clout: int
    skillz_boost: int = field(metadata=described("The part of `skillz` that ends this Quarter."))
    clout_boost: int = field(metadata=described("The part of `clout` that ends this Quarter."))
    delegated: bool
    ready: bool = field(metadata=described("Not delegated, nor a free defender this turn."))


@dataclass(frozen=True)
class Fixture:
    """An Asset in play."""

    card: str
    spent: bool = field(metadata=described("Whether it is used up for this Quarter."))


@dataclass(frozen=True)
class Office:
    """One seat's side of the table."""

    seat: Seat
    corporation: str
    budget: int
    employees: tuple[Worker, ...]
    assets: tuple[Fixture, ...]
    hand_size: int
    offers_left: int = field(metadata=described("How many more it may make this turn."))
    place: int | None = field(metadata=described("Once out: how many seats were still in."))
    departed: bool = field(metadata=described("Whether it has resigned or forfeited."))


@dataclass(frozen=True)
class Listing:
    """A card in the pool."""

    card: str
    price: int = field(metadata=described("The least that you may bid; for a spectator, its cost."))


@dataclass(frozen=True)
class View:
    """A Cubicles table, as one seat or a spectator sees it. Cards are given by key."""

    seat: Seat | None = field(metadata=described("Whose view this is. Null for a spectator."))
    auction: bool
    rotate_start: bool
    quarter: int
    step: Step
    starter: Seat = field(metadata=described("Where this Quarter's rounds start."))
    turn: Seat = field(metadata=described("Whose turn it is, also in its auction or fight."))
    passes: int = field(metadata=described("Passes in a row in this hiring phase."))
    stall_charge: int = field(metadata=described("What each seat loses when this Quarter ends."))
    offices: tuple[Office, ...] = field(metadata=described("In seat order."))
    pool: tuple[Listing, ...]
    lot: Lot | None
    fight: Fight | None
    fight_skillz: int | None = field(metadata=described("The open attack's total, as it stands."))
    hand: tuple[str, ...] | None = field(metadata=described("Your Events, oldest first."))
    excess: int = field(metadata=described("How many Events you hold above five."))
    playable: tuple[Playable, ...] = field(metadata=described("The cards that you may play now."))
    offers: tuple[Proposal, ...] = field(metadata=described("Every open offer."))
    last_offer: int = field(metadata=described("The highest offer number given so far."))
    swap_with: tuple[Seat, ...] = field(metadata=described("Whom you may offer a swap."))
    transfer_with: tuple[Seat, ...] = field(metadata=described("Whom you may offer Employees."))
    resource_deck_size: int
    event_deck_size: int
    resource_discards: tuple[str, ...] = field(metadata=described("Oldest first."))
    event_discards: tuple[str, ...] = field(metadata=described("Oldest first."))
    winner: Seat | None = field(metadata=described("The last seat with money, once it is over."))
    hands: tuple[tuple[str, ...], ...] | None = field(
        default=None, metadata=described("Every hand. Only in the referee's view.")
    )
    resource_deck: tuple[str, ...] | None = field(
        default=None, metadata=described("Top card first. Only in the referee's view.")
    )
    event_deck: tuple[str, ...] | None = field(
        default=None, metadata=described("Top card first. Only in the referee's view.")
    )


@dataclass(frozen=True)
class View2(View):
    """A Cubicles table, as one seat or a spectator sees it. Cards are given by key."""

    late_charge: bool = field(kw_only=True, metadata=described("Not in rules version 1."))


def view(state: State, deck: Deck, seat: Seat | None) -> View:
    shape = View if state.version == 1 else partial(View2, late_charge=state.late_charge)
    firms = [Firm(state, deck, each) for each in state.seats]
    prices = [deck.resources[k].cost if seat is None else firms[seat].price(k) for k in state.pool]
    others = [] if seat is None else partners(state, seat)
    return shape(
        seat=seat,
        auction=state.auction,
        rotate_start=state.rotate_start,
        quarter=state.quarter,
        step=state.step,
        starter=state.starter,
        turn=state.turn,
        passes=state.passes,
        stall_charge=stall_charge(state),
        offices=tuple(map(office, firms)),
        pool=tuple(map(Listing, state.pool, prices)),
        lot=state.lot,
        fight=state.fight,
        fight_skillz=firms[state.turn].attack(state.fight.attackers) if state.fight else None,
        hand=None if seat is None else tuple(state.hands[seat]),
        excess=0 if seat is None else max(0, len(state.hands[seat]) - HAND_SIZE),
        playable=() if seat is None else tuple(playable(state, deck, seat)),
        offers=tuple(o if seat in (o.by, o.to) else overheard(o) for o in state.open_offers),
        last_offer=state.last_offer,
        swap_with=tuple(others),
        transfer_with=tuple(o for o in others if seat is not None and may_transfer(state, seat, o)),
        resource_deck_size=len(state.decks["resources"]),
        event_deck_size=len(state.decks["events"]),
        resource_discards=tuple(state.discards["resources"]),
        event_discards=tuple(state.discards["events"]),
        winner=next(iter(state.order), None) if state.step == "over" else None,
    )


def open_view(state: State, deck: Deck) -> View:
    return replace(
        view(state, deck, None),
        offers=tuple(state.open_offers),
        hands=tuple(map(tuple, state.hands)),
        resource_deck=tuple(state.decks["resources"]),
        event_deck=tuple(state.decks["events"]),
    )


def overheard(o: Proposal) -> Proposal:
    """An offer as those who are not party to it know it."""
    return Proposal(o.number, o.by, o.to, o.gives, o.takes, o.events_given, o.events_taken)


def office(firm: Firm) -> Office:
    state, seat = firm.state, firm.seat
    assets = (key for key in state.holdings[seat] if key in firm.deck.assets)
    return Office(
        seat=seat,
        corporation=state.corporations[seat],
        budget=state.budgets[seat],
        employees=tuple(worker(firm, key) for key in firm.staff),
        assets=tuple(Fixture(key, key in state.spent) for key in assets),
        hand_size=len(state.hands[seat]),
        offers_left=OFFERS_A_TURN - state.offers_made[seat],
        place=state.places[seat] or None,
        departed=seat in state.departed,
    )


def worker(firm: Firm, key: str) -> Worker:
    boosts, delegated = firm.state.boosts.get(key, (0, 0)), key in firm.state.delegated
    return Worker(key, firm.skillz(key), firm.clout(key), *boosts, delegated, key in firm.ready)


def imagine(seen: View, deck: Deck, chance: Chance, version: int = 1) -> State:
    offices = seen.offices
    staff = [each for office in offices for each in office.employees]
    holdings = [[e.card for e in o.employees] + [a.card for a in o.assets] for o in offices]
    pool, corporations = [each.card for each in seen.pool], [o.corporation for o in offices]
    unseen = set(deck.resources).difference(pool, seen.resource_discards, *holdings)
    hands, events = imagine_events(seen, deck, chance)
    return State(
        departed=frozenset(o.seat for o in offices if o.departed),
        auction=seen.auction,
        rotate_start=seen.rotate_start,
        version=version,
        late_charge=isinstance(seen, View2) and seen.late_charge,
        corporations=corporations,
        budgets=[o.budget for o in offices],
        holdings=holdings,
        hands=hands,
        places=[o.place or 0 for o in offices],
        offers_made=[OFFERS_A_TURN - o.offers_left for o in offices],
        decks={
            "corporations": [key for key in deck.corporations if key not in corporations],
            "resources": chance.shuffled(unseen),
            "events": events,
        },
        discards={"resources": list(seen.resource_discards), "events": list(seen.event_discards)},
        bank=-sum(o.budget for o in offices),
        pool=pool,
        quarter=seen.quarter,
        starter=seen.starter,
        turn=seen.turn,
        step=seen.step,
        passes=seen.passes,
        lot=seen.lot,
        fight=seen.fight,
        delegated={each.card for each in staff if each.delegated},
        defended={each.card for each in staff if not (each.ready or each.delegated)},
        spent={each.card for o in offices for each in o.assets if each.spent},
        boosts={
            e.card: (e.skillz_boost, e.clout_boost)
            for e in staff
            if e.skillz_boost or e.clout_boost
        },
        offers={o.number: imagine_offer(o, seen.seat, hands[o.by]) for o in seen.offers},
        last_offer=seen.last_offer,
    )


def imagine_events(seen: View, deck: Deck, chance: Chance) -> tuple[list[list[str]], list[str]]:
    """The hands and the deck. A rival holds the Events that its live offers have shown."""
    shown = [Counter[str]() for _ in seen.offices]
    for offer in seen.offers:
        if not offer.stale:
            shown[offer.by] |= Counter(offer.shown)
    hands = [list(cards.elements()) for cards in shown]
    if seen.seat is not None:
        hands[seen.seat] = list(seen.hand or ())
    unseen = deck.event_copies[:]
    for key in (*seen.event_discards, *(key for hand in hands for key in hand)):
        unseen.remove(key)
    events = chance.shuffled(unseen)
    for hand, office in zip(hands, seen.offices, strict=True):
        hand += [events.pop() for _ in range(office.hand_size - len(hand))]
    return hands, events


def imagine_offer(offer: Proposal, viewer: Seat | None, hand: list[str]) -> Proposal:
    if viewer in (offer.by, offer.to):
        return offer
    shown = tuple(hand[: offer.events_given])
    return replace(offer, shown=shown, stale=len(shown) < offer.events_given)
