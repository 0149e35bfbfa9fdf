"""Why a move is refused. The words use public facts and the seat's own hand, never the move's."""

from collections.abc import Iterable

from games.campaign_secrets.cards import AnyCard, Deck, Look, Reveal, Shift, Swap, Take
from games.campaign_secrets.choices import namings, playable, timely
from games.campaign_secrets.moves import Defend, Discard, Play, Share
from games.campaign_secrets.state import State
from games.protocol import Move, Refusal, Seat, counted, listed

WHEN = {
    "defence": "in answer to a reveal",
    "before-primaries": "before the Primaries",
    "after-primaries": "after the Primaries",
    "trailing": "while another seat has more points than you",
}


def check(state: State, deck: Deck, seat: Seat, move: Move) -> None:
    """Raises a Refusal unless this seat, which has been asked, may make this move."""
    if state.reveal:
        check_defence(state, deck, seat, move)
    elif isinstance(move, Play):
        check_play(state, deck, seat, move)
    elif isinstance(move, Discard):
        check_discard(state, deck, seat, move)
    else:
        raise Refusal("CS-6", f"There is no reveal to answer. {instead(state, deck, seat)}")


def instead(state: State, deck: Deck, seat: Seat) -> str:
    if cards := playable(state, deck, seat):
        return f"You may play {one_of(card.key for card in cards)}."
    return f"None of your cards can be played, so discard {one_of(state.hands[seat])}."


def one_of(items: Iterable[str] | Iterable[int | None]) -> str:
    values = sorted({str(item) for item in items}, key=lambda item: item.zfill(3))
    return listed(values, "or")


def check_defence(state: State, deck: Deck, seat: Seat, move: Move) -> None:
    held = sorted(key for key in state.hands[seat] if key in deck.defences)
    if not isinstance(move, Defend):
        rule, fault = "CS-16", "A reveal is waiting for your answer."
    elif any(move.cards.count(key) > held.count(key) for key in set(move.cards)):
        rule, fault = "CS-15", "You can answer only with defences that you hold, each copy once."
    else:
        return
    cards = f"any of {listed(held)}, or with no cards" if held else "no cards"
    raise Refusal(rule, f"{fault} Defend with {cards}.")


def check_discard(state: State, deck: Deck, seat: Seat, move: Discard) -> None:
    if playable(state, deck, seat):
        raise Refusal(
            "CS-13", f"Only a seat that cannot play discards. {instead(state, deck, seat)}"
        )
    if move.card not in state.hands[seat]:
        raise Refusal("CS-13", f"That card is not in your hand. {instead(state, deck, seat)}")


def check_play(state: State, deck: Deck, seat: Seat, move: Play) -> None:
    if move.card not in state.hands[seat]:
        raise Refusal("CS-6", f"That card is not in your hand. {instead(state, deck, seat)}")
    card = deck.cards[move.card]
    if not timely(state, seat, card):
        fault = f"{card.name} can be played only {WHEN[card.timing]}."
        raise Refusal("CS-17", f"{fault} {instead(state, deck, seat)}")
    if move.on not in state.seats:
        raise Refusal("CS-11", f"There is no such seat. Set `on` to {one_of(state.seats)}.")
    if (move.secret, move.swap_for) not in namings(state, card, move.on):
        raise wrong_secret(state, card, move.on)
    if isinstance(card, Take):
        check_shares(state, card, move.on, move.shares)
    elif move.shares:
        raise Refusal("CS-20", f"{card.name} is not a take. Leave out `shares`.")


def wrong_secret(state: State, card: AnyCard, target: Seat) -> Refusal:
    rules = {Reveal: "CS-9", Look: "CS-21", Shift: "CS-22", Swap: "CS-22"}
    if type(card) not in rules:
        rule = "CS-8" if card.type == "secret" else "CS-7"
        return Refusal(rule, f"{card.name} names no secret. Leave out `secret` and `swap_for`.")
    secrets, others = zip(*namings(state, card, target), strict=True)
    if not any(secrets):
        advice = (
            "has no secret to act on. Choose another target, "
            "or leave out `secret` and `swap_for` to play it to no effect"
        )
    elif any(others):
        advice = f"needs `secret` to be {one_of(secrets)}, and `swap_for` to be {one_of(others)}"
    else:
        advice = f"needs `secret` to be {one_of(secrets)}, and no `swap_for`"
    return Refusal(rules[type(card)], f"Played on seat {target}, {card.name} {advice}.")


def check_shares(state: State, card: Take, target: Seat, shares: tuple[Share, ...]) -> None:
    most = {seat: card.most_from(state.votes[seat]) for seat in state.seats if seat != target}
    sources = {share.seat for share in shares}
    if len(sources) < len(shares) or not sources <= most.keys():
        rule, fault = "CS-20", "Each share must name a different opponent of the target."
    elif any(share.points < 1 for share in shares):
        rule, fault = "CS-20", "A share is at least 1 point."
    elif sum(share.points for share in shares) > card.points:
        rule, fault = "CS-20", "Those shares add up to too much."
    elif card.limit and any(share.points > card.limit for share in shares):
        rule, fault = "CS-19", "This card limits what each opponent gives."
    elif any(share.points > state.votes[share.seat] for share in shares):
        rule, fault = "CS-20", "A seat cannot give more than it has."
    else:
        return
    limits = listed([f"{points} from seat {seat}" for seat, points in most.items()])
    total = counted(card.points, "point")
    raise Refusal(rule, f"{fault} {card.name} takes up to {total} in all: at most {limits}.")
