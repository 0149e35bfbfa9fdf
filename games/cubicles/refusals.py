"""Why a move is refused. The words use public facts and the seat's own hand, never the move's."""

from collections.abc import Iterable, Sequence

from games.cubicles.aims import aim, playable, timely
from games.cubicles.cards import Deck
from games.cubicles.firm import Firm
from games.cubicles.moves import Attack, Bid, Defend, Draw, EndTurn, Pass, Play
from games.cubicles.state import HAND_SIZE, RAISE, State
from games.protocol import Move, Refusal, Seat, counted, listed

# For each kind of decision: its rule, the moves that answer it, and those in words.
ANSWERS: dict[str, tuple[str, tuple[type[Move], ...], str]] = {
    "hiring": ("CU-8", (Bid, Pass), "This is hiring: bid or pass."),
    "draw": ("CU-11", (Draw, Pass), "This is your draw step: draw or pass."),
    "wagons": (
        "CU-12",
        (Play, Attack, Pass, EndTurn),
        "This is Wagons: play a card, attack, pass or end your turn.",
    ),
    "attack": (
        "CU-12",
        (Play, Attack, Pass, EndTurn),
        "This is your attack step: play a fight card, attack, pass or end your turn.",
    ),
    "cya": ("CU-16", (Play, Pass, EndTurn), "This is CYA: play a card, pass or end your turn."),
    "discard": ("CU-23", (EndTurn,), "This is your discard step: end your turn."),
    "defence": ("CU-19", (Play, Defend), "You are under attack: play a fight card or defend."),
}


def check(state: State, deck: Deck, seat: Seat, move: Move) -> None:
    """Raises a Refusal unless this seat, which has been asked, may make this move."""
    rule, accepted, advice = ANSWERS["defence" if state.fight else state.step]
    if not isinstance(move, accepted):
        raise Refusal(rule, advice)
    match move:
        case Bid():
            check_bid(state, deck, seat, move)
        case Play():
            check_play(state, deck, seat, move)
        case Attack():
            check_attack(state, deck, seat, move)
        case Defend():
            check_team(Firm(state, deck, seat), move.defenders, "CU-18")
        case EndTurn():
            check_discards(state, seat, move)


def one_of(items: Iterable[str] | Iterable[int]) -> str:
    return listed([str(item) for item in items], "or")


def among(cards: Sequence[str], held: Sequence[str]) -> bool:
    """Whether all of these are held, counting copies."""
    return len(cards) <= len(held) and all(cards.count(k) <= held.count(k) for k in set(cards))


def check_bid(state: State, deck: Deck, seat: Seat, move: Bid) -> None:
    rule, cards = ("CU-9", [state.lot.card]) if state.lot else ("CU-8", state.pool)
    if move.card not in cards:
        raise Refusal(rule, f"That card is not for sale now. Bid on {one_of(cards)}, or pass.")
    firm = Firm(state, deck, seat)
    least, rebate = firm.price(move.card), firm.rebate(move.card)
    if not least <= move.amount < firm.bid_limit(move.card):
        limit = f"${state.budgets[seat]:,}" + (f" plus your ${rebate:,} discount" if rebate else "")
        raise Refusal(rule, f"Bid at least ${least:,} and less than your {limit}, or pass.")
    if state.lot and (move.amount - least) % RAISE:
        raise Refusal(rule, f"Raises go in steps of ${RAISE:,}, starting at ${least:,}.")


def check_play(state: State, deck: Deck, seat: Seat, move: Play) -> None:
    card = deck.actions.get(move.card)
    if not card or card.key not in (*state.hands[seat], *state.holdings[seat]):
        rule, fault = "CU-13", "You have no such card to play."
    elif card.key in state.spent:
        rule, fault = "CU-30", f"{card.name} has been used this Quarter."
    elif not timely(state, seat, card):
        rule, fault = "CU-13", f"{card.name} cannot be played at this point."
    elif not (needs := aim(state, deck, seat, card)):
        rule, fault = "CU-14", f"{card.name} has nothing to act on."
    elif move.rival in (needs.rivals or [None]) and move.target in (needs.targets or [None]):
        return
    else:
        rival = f"`rival` to be {one_of(needs.rivals)}" if needs.rivals else "no `rival`"
        target = f"`target` to be {one_of(needs.targets)}" if needs.targets else "no `target`"
        raise Refusal("CU-14", f"{card.name} needs {rival}, and {target}.")
    cards = one_of(each.card for each in playable(state, deck, seat))
    raise Refusal(rule, f"{fault} You may play {cards}.")


def check_attack(state: State, deck: Deck, seat: Seat, move: Attack) -> None:
    if move.rival not in (rivals := state.rivals(seat)):
        raise Refusal("CU-16", f"Attack a rival that is still in: seat {one_of(rivals)}.")
    firm = Firm(state, deck, seat)
    if not move.attackers:
        raise Refusal("CU-16", f"An attack needs an Employee. Ready: {listed(firm.ready)}.")
    check_team(firm, move.attackers, "CU-16")


def check_team(firm: Firm, team: tuple[str, ...], rule: str) -> None:
    if not among(team, firm.ready):
        raise Refusal(
            rule if firm.state.delegated.isdisjoint(team) else "CU-17",
            "Name Employees of yours, each once, that are not delegated and have not defended "
            f"this turn. Ready: {listed(firm.ready)}.",
        )


def check_discards(state: State, seat: Seat, move: EndTurn) -> None:
    hand = state.hands[seat][:]
    if move.discard in hand:
        hand.remove(move.discard)
    elif move.discard is not None and move.discard not in state.holdings[seat]:
        cards = one_of(dict.fromkeys([*hand, *state.holdings[seat]]))
        raise Refusal("CU-23", f"That card is not yours. You may discard {cards}.")
    over = max(0, len(hand) - HAND_SIZE)
    if len(move.excess) != over or not among(move.excess, hand):
        raise Refusal("CU-23", f"`excess` must name {counted(over, 'Event')} from your hand.")
