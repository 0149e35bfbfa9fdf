"""What a seat may know, and a whole table imagined from no more than that."""

from dataclasses import dataclass, field, replace

from games.campaign_secrets.cards import ELECTION_DAY, PRIMARIES, Deck, spread
from games.campaign_secrets.state import OpenReveal, PlacedSecret, Stage, State, TieDraw
from games.chance import Chance
from games.protocol import Seat, described


@dataclass(frozen=True)
class TableSecret:
    """A secret that lies before a seat."""

    number: int = field(metadata=described("Its table number, by which moves name it."))
    placed_by: Seat
    known_by: tuple[Seat, ...] = field(metadata=described("The seats that have seen its face."))
    card: str | None = field(metadata=described("Null unless you know it or it has been counted."))


@dataclass(frozen=True)
class Candidate:
    """One seat's side of the table."""

    seat: Seat
    votes: int = field(metadata=described("Its points in the poll."))
    hand_size: int
    secrets: tuple[TableSecret, ...]
    departed: bool = field(metadata=described("Whether it has resigned or forfeited."))


@dataclass(frozen=True)
class Count:
    """The result of Election Day. `benefits` and `scores` are in seat order."""

    benefits: tuple[int, ...] = field(metadata=described("What each seat's secrets added."))
    scores: tuple[int, ...] = field(metadata=described("Votes plus benefits."))
    tie_break: tuple[TieDraw, ...] = field(metadata=described("Each card drawn, in order."))
    winner: Seat


@dataclass(frozen=True)
class View:
    """A Campaign Secrets table, as one seat or a spectator sees it. Cards are given by key."""

    seat: Seat | None = field(metadata=described("Whose view this is. Null for a spectator."))
    stage: Stage
    turn: Seat = field(metadata=described("The seat whose turn it is, also during its reveal."))
    turn_number: int
    candidates: tuple[Candidate, ...] = field(metadata=described("In seat order."))
    undecided: int = field(metadata=described("The points that no seat has."))
    hand: tuple[str, ...] | None = field(metadata=described("Yours, sorted by key."))
    discards: tuple[str, ...] = field(metadata=described("Oldest first."))
    pile_size: int
    election_day_within: int | None = field(
        metadata=described("After the Primaries, Election Day is among this many last cards.")
    )
    secrets_placed: int = field(metadata=described("The highest table number given so far."))
    reveal: OpenReveal | None
    count: Count | None
    hands: tuple[tuple[str, ...], ...] | None = field(
        default=None, metadata=described("Every hand. Only in the referee's view.")
    )
    pile: tuple[str, ...] | None = field(
        default=None, metadata=described("Top card first. Only in the referee's view.")
    )


def view(state: State, seat: Seat | None) -> View:
    known = {n for n, secret in state.secrets.items() if state.over or seat in secret.known_by}
    return View(
        seat=seat,
        stage=state.stage,
        turn=state.turn,
        turn_number=state.turn_number,
        candidates=candidates(state, known),
        undecided=state.undecided,
        hand=None if seat is None else tuple(sorted(state.hands[seat])),
        discards=tuple(state.discards),
        pile_size=len(state.pile),
        election_day_within=state.election_day_within,
        secrets_placed=state.secrets_placed,
        reveal=state.reveal,
        count=count(state),
    )


def open_view(state: State) -> View:
    return replace(
        view(state, None),
        candidates=candidates(state, known=set(state.secrets)),
        hands=tuple(tuple(sorted(hand)) for hand in state.hands),
        pile=tuple(state.pile),
    )


def candidates(state: State, known: set[int]) -> tuple[Candidate, ...]:
    before: list[list[TableSecret]] = [[] for _ in state.seats]
    for number, secret in state.secrets.items():
        card = secret.card if number in known else None
        before[secret.holder].append(TableSecret(number, secret.placed_by, secret.known_by, card))
    return tuple(
        Candidate(seat, state.votes[seat], len(hand), tuple(before[seat]), seat in state.departed)
        for seat, hand in enumerate(state.hands)
    )


def count(state: State) -> Count | None:
    if state.winner is None:
        return None
    return Count(tuple(state.benefits), tuple(state.scores), state.tie_break, state.winner)


def imagine(seen: View, deck: Deck, chance: Chance) -> State:
    unseen = unseen_cards(seen, deck)
    secrets = imagine_secrets(seen, deck, unseen, chance)
    cards = chance.shuffled(unseen)
    hands = [
        list(seen.hand or ())
        if each.seat == seen.seat
        else [cards.pop() for _ in range(each.hand_size)]
        for each in seen.candidates
    ]
    aside = hide_milestone(seen, cards, chance)
    return State(
        departed=frozenset(each.seat for each in seen.candidates if each.departed),
        votes=[each.votes for each in seen.candidates],
        undecided=seen.undecided,
        hands=hands,
        pile=cards,
        aside=aside,
        benefits=list(seen.count.benefits) if seen.count else [0] * len(hands),
        discards=list(seen.discards),
        secrets=secrets,
        secrets_placed=seen.secrets_placed,
        stage=seen.stage,
        turn=seen.turn,
        turn_number=seen.turn_number,
        election_day_within=seen.election_day_within,
        reveal=seen.reveal,
        tie_break=seen.count.tie_break if seen.count else (),
        winner=seen.count.winner if seen.count else None,
        version=deck.version,
    )


def unseen_cards(seen: View, deck: Deck) -> list[str]:
    copies = dict(deck.copies)
    known = [secret.card for each in seen.candidates for secret in each.secrets if secret.card]
    for key in (*(seen.hand or ()), *seen.discards, *known):
        copies[key] -= 1
    return spread(copies)


def imagine_secrets(
    seen: View, deck: Deck, unseen: list[str], chance: Chance
) -> dict[int, PlacedSecret]:
    """The table's secrets. Those that the seat does not know are taken out of `unseen`."""
    possible = [key for key in unseen if key in deck.secrets]
    secrets = {}
    for holder in seen.candidates:
        for secret in holder.secrets:
            card = secret.card or possible.pop(chance.below(len(possible)))
            if not secret.card:
                unseen.remove(card)
            secrets[secret.number] = PlacedSecret(
                card, holder.seat, secret.placed_by, secret.known_by
            )
    return dict(sorted(secrets.items()))


def hide_milestone(seen: View, pile: list[str], chance: Chance) -> list[str]:
    """Puts the coming milestone somewhere that it could be, and returns those out of play."""
    if seen.stage == "before-primaries":
        pile.insert(chance.below(seen.pile_size), PRIMARIES)
        return [ELECTION_DAY]
    if seen.election_day_within:
        beneath = chance.below(min(seen.election_day_within, seen.pile_size))
        pile.insert(len(pile) - beneath, ELECTION_DAY)
        return [PRIMARIES]
    return [PRIMARIES, ELECTION_DAY]
