"""What a seat may know, and a whole table imagined from no more than that."""

from collections import Counter
from dataclasses import dataclass, field, replace

from games.chance import Chance
from games.election_night.cards import (
    BY_TYPE,
    FACES,
    INDEX,
    INFLUENCES,
    KEYS,
    Amounts,
    Apportionment,
    Box,
    Influence,
    Values,
    by_type,
    keys_of,
)
from games.election_night.payments import needs
from games.election_night.state import Action, Phase, State, Ticket, Verdict, Wish
from games.protocol import Seat, described


@dataclass(frozen=True)
class Campaign:
    """One seat's side of the table."""

    seat: Seat
    partner: Seat | None
    ticket: Ticket | None = field(metadata=described("Null until it has chosen a candidate."))
    votes: int
    side_votes: int = field(metadata=described("With its partner's, if any. 270 wins."))
    states: tuple[str, ...] = field(metadata=described("Those it has won, oldest first."))
    held: Amounts = field(metadata=described(f"How many cards it holds. {BY_TYPE}"))
    departed: bool = field(metadata=described("Whether it has resigned or forfeited."))


@dataclass(frozen=True)
class Race:
    """A face-up state."""

    state: str
    code: str = field(metadata=described("Its postal code."))
    votes: int
    cost: Amounts = field(metadata=described(f"As printed. {BY_TYPE}"))
    needs: tuple[Amounts, ...] = field(
        metadata=described(f"What each seat must pay after modifiers, in seat order. {BY_TYPE}")
    )


@dataclass(frozen=True)
class Request:
    """This turn's request to a partner."""

    wish: Wish | None = field(metadata=described("Null unless you are in that team."))
    lent: Influence | None = field(metadata=described("The type of the card on loan, if any."))
    card: str | None = field(metadata=described("That card. Null unless you are in that team."))


@dataclass(frozen=True)
class View:
    """An Election Night table, as one seat or a spectator sees it. Cards are given by key."""

    seat: Seat | None = field(metadata=described("Whose view this is. Null for a spectator."))
    apportionment: Apportionment
    running_mates: bool
    phase: Phase = field(metadata=described("The kind of the open decision, or `over`."))
    turn: Seat = field(metadata=described("Whose turn it is, also while its partner answers."))
    turn_number: int
    last_claim: int = field(metadata=described("The number of the last turn with a claim, or 0."))
    dice: tuple[Influence, ...] = field(metadata=described("This turn's influence dice."))
    action: Action | None = field(metadata=described("This turn's action die."))
    campaigns: tuple[Campaign, ...] = field(metadata=described("In seat order."))
    row: tuple[Race, ...]
    states_left: int = field(metadata=described("How many are still face down."))
    hand: tuple[str, ...] | None = field(
        metadata=described("Yours, by type and then value, with any card that you were lent.")
    )
    deck_sizes: Amounts = field(metadata=described(BY_TYPE))
    discards: tuple[str, ...] = field(metadata=described("By type, and then oldest first."))
    may_ask: bool = field(metadata=described("Whether the seat on turn may ask its partner now."))
    request: Request | None
    verdict: Verdict | None
    hands: tuple[tuple[str, ...], ...] | None = field(
        default=None, metadata=described("Every hand. Only in the referee's view.")
    )
    decks: tuple[str, ...] | None = field(
        default=None, metadata=described("By type, top card first. Only in the referee's view.")
    )
    state_deck: tuple[str, ...] | None = field(
        default=None, metadata=described("Top card first. Only in the referee's view.")
    )


def view(state: State, box: Box, seat: Seat | None) -> View:
    return View(
        seat=seat,
        apportionment=state.apportionment,
        running_mates=state.running_mates,
        phase=state.phase,
        turn=state.turn,
        turn_number=state.turn_number,
        last_claim=state.last_claim,
        dice=state.dice,
        action=state.action,
        campaigns=tuple(campaign(state, each) for each in state.seats),
        row=tuple(race(state, box, key) for key in state.row),
        states_left=len(state.state_deck),
        hand=None if seat is None else keys_of(state.hands[seat]),
        deck_sizes=tuple(map(len, state.decks)),
        discards=keys_of(state.discards),
        may_ask=state.may_ask,
        request=request(state, in_team=seat in state.side(state.turn)),
        verdict=state.verdict,
    )


def open_view(state: State, box: Box) -> View:
    return replace(
        view(state, box, None),
        request=request(state, in_team=True),
        hands=tuple(map(keys_of, state.hands)),
        decks=keys_of(state.decks),
        state_deck=state.state_deck,
    )


def campaign(state: State, seat: Seat) -> Campaign:
    return Campaign(
        seat=seat,
        partner=state.partner(seat) if state.teams else None,
        ticket=state.tickets[seat],
        votes=state.votes[seat],
        side_votes=state.side_votes(seat),
        states=state.won[seat],
        held=tuple(map(len, state.hands[seat])),
        departed=seat in state.departed,
    )


def race(state: State, box: Box, key: str) -> Race:
    card, year = box.states[key], state.apportionment
    by_seat = tuple(needs(state, box, seat, key) for seat in state.seats)
    return Race(key, card.code, card.votes(year), card.cost(year), by_seat)


def request(state: State, in_team: bool) -> Request | None:
    if not state.asked:
        return None
    lent = INFLUENCES[FACES[state.loan][0]] if state.loan else None
    return Request(state.wish, lent, state.loan) if in_team else Request(None, lent, None)


def imagine(seen: View, box: Box, chance: Chance, version: int = 1) -> State:
    hands, decks = imagine_influence(seen, box, chance)
    row = tuple(race.state for race in seen.row)
    face_down = set(box.states).difference(row, *(each.states for each in seen.campaigns))
    state = State(
        version=version,
        departed=frozenset(each.seat for each in seen.campaigns if each.departed),
        apportionment=seen.apportionment,
        running_mates=seen.running_mates,
        tickets=[each.ticket for each in seen.campaigns],
        votes=[each.votes for each in seen.campaigns],
        won=[each.states for each in seen.campaigns],
        hands=hands,
        decks=decks,
        discards=by_type(seen.discards),
        state_deck=tuple(chance.shuffled(face_down)),
        row=row,
        phase=seen.phase,
        turn=seen.turn,
        turn_number=seen.turn_number,
        last_claim=seen.last_claim,
        dice=seen.dice,
        action=seen.action,
        verdict=seen.verdict,
    )
    if seen.request:
        imagine_request(state, seen.request, box, chance)
    return state


def imagine_influence(
    seen: View, box: Box, chance: Chance
) -> tuple[list[list[Values]], list[Values]]:
    """The hands and the decks."""
    known = {seen.seat: by_type(seen.hand or ())}
    if seen.request and seen.request.card and seen.seat != seen.turn:
        known[seen.turn] = by_type([seen.request.card])
    hands = [known.get(each.seat) or by_type(()) for each in seen.campaigns]
    decks = []
    for index, discards in enumerate(by_type(seen.discards)):
        placed = Counter([*discards, *(value for hand in hands for value in hand[index])])
        unseen = chance.shuffled((Counter(box.decks[index]) - placed).elements())
        for hand, each in zip(hands, seen.campaigns, strict=True):
            dealt = [unseen.pop() for _ in range(each.held[index] - len(hand[index]))]
            hand[index] = tuple(sorted([*hand[index], *dealt]))
        decks.append(tuple(unseen))
    return hands, decks


def imagine_request(state: State, seen: Request, box: Box, chance: Chance) -> None:
    state.asked, state.loan = True, seen.card
    # The row can be empty only once the match is over.
    states = state.row or tuple(box.states)
    state.wish = seen.wish or Wish(chance.pick(states), chance.pick(INFLUENCES))
    if seen.lent and not seen.card:
        index = INDEX[seen.lent]
        state.loan = KEYS[index, chance.pick(state.hands[state.turn][index])]
