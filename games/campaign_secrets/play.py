"""The course of a game, from the deal to the count. Moves arrive here already checked."""

from itertools import takewhile

from games.campaign_secrets.cards import (
    ELECTION_DAY,
    PRIMARIES,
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
from games.campaign_secrets.effects.cards import (
    CardDiscarded,
    CardPlayed,
    CardsDrawn,
    CardsExpired,
    CardsSeen,
    CardWasted,
    ElectionBroughtForward,
    ElectionDayCalled,
    ElectionDayDrawn,
    ElectionDayPlaced,
    PileShuffled,
    PrimariesDrawn,
    PrimariesReturned,
    TurnMissed,
    TurnStarted,
)
from games.campaign_secrets.effects.election import (
    ElectionWon,
    PollOpened,
    SecretCounted,
    TieDrawn,
    TieShuffled,
    VotesGained,
    VotesReturned,
    VotesTaken,
)
from games.campaign_secrets.effects.secrets import (
    RevealAnswered,
    RevealOpened,
    RevealStopped,
    SecretChosen,
    SecretInspected,
    SecretMoved,
    SecretPlaced,
    SecretRevealed,
    SecretSeen,
)
from games.campaign_secrets.moves import Defend, Discard, Play
from games.campaign_secrets.state import HAND_SIZE, STARTING_VOTES, State
from games.protocol import Move, Seat, Table

LOSING_DRAW, WINNING_DRAW = 1, 5


def set_up(table: Table[State], first_seat: Seat) -> None:
    state = table.state
    table.emit(PollOpened(STARTING_VOTES, rule="CS-1"))
    shuffle_pile(table, rule="CS-3")
    for seat in state.seats:
        draw(table, seat, HAND_SIZE, rule="CS-3")
    for seat in state.seats:
        while PRIMARIES in state.hands[seat]:
            table.emit(PrimariesReturned(seat, rule="CS-4"))
            shuffle_pile(table, rule="CS-4")
            draw(table, seat, 1, rule="CS-4")
    table.emit(TurnStarted(first_seat, 1, rule="CS-5"))


def shuffle_pile(table: Table[State], rule: str) -> None:
    table.emit(PileShuffled(tuple(table.chance.shuffled(table.state.pile, "pile")), rule=rule))


def draw(table: Table[State], seat: Seat, count: int, rule: str) -> None:
    cards = tuple(table.state.pile[:count])
    table.emit(CardsDrawn(seat, count, rule=rule))
    table.emit(CardsSeen(seat, cards, rule=rule))


def next_turn(table: Table[State], deck: Deck) -> None:
    state = table.state
    seat = next(seat for seat in state.opponents(state.turn) if seat in state.players)
    # Skipped turns keep their numbers, so that the first round ends when it would have.
    number = state.turn_number + (seat - state.turn) % len(state.seats)
    table.emit(TurnStarted(seat, number, rule="CS-6"))
    if state.turn_number > len(state.seats):
        refill_hand(table, deck, seat)
    elif not state.hands[seat]:
        table.emit(TurnMissed(seat, rule="CS-13"))
        next_turn(table, deck)


def refill_hand(table: Table[State], deck: Deck, seat: Seat) -> None:
    state = table.state
    while not state.over and (wanted := HAND_SIZE - len(state.hands[seat])):
        if state.pile[0] == PRIMARIES:
            hold_primaries(table, deck)
        elif state.pile[0] == ELECTION_DAY:
            hold_election(table, deck)
        else:
            up_to_a_milestone = takewhile(lambda key: key in deck.copies, state.pile[:wanted])
            draw(table, seat, len(list(up_to_a_milestone)), rule="CS-12")


def hold_primaries(table: Table[State], deck: Deck | None = None) -> None:
    """From version 2 on, this needs the `deck`."""
    table.emit(PrimariesDrawn(rule="CS-23"))
    if deck and deck.version >= 2:
        expire_early_cards(table, deck)
    shuffle_pile(table, rule="CS-23")
    bottom_half = (len(table.state.pile) + 1) // 2  # Election Day itself is the one more.
    table.emit(ElectionDayCalled(bottom_half, rule="CS-23"))
    table.emit(ElectionDayPlaced(table.chance.roll(bottom_half, "election-day"), rule="CS-23"))


def expire_early_cards(table: Table[State], deck: Deck) -> None:
    """Discards every card for before the Primaries. The discards are never shuffled in again."""
    state = table.state
    for seat in [*state.seats, None]:
        held = state.pile if seat is None else state.hands[seat]
        if early := sorted(key for key in held if deck.cards[key].timing == "before-primaries"):
            table.emit(CardsExpired(seat, tuple(early), rule="CS-34"))


def make(table: Table[State], deck: Deck, seat: Seat, move: Move) -> None:
    match move:
        case Play():
            play_card(table, deck, seat, move)
        case Defend():
            answer_reveal(table, deck, seat, move)
        case Discard():
            discard_card(table, deck, seat, move)


def play_card(table: Table[State], deck: Deck, seat: Seat, move: Play) -> None:
    card = deck.cards[move.card]
    if isinstance(card, Secret):
        number = table.state.secrets_placed + 1
        table.emit(SecretPlaced(seat, number, move.on, rule="CS-8"))
        table.emit(SecretChosen(seat, number, card.key, rule="CS-14"))
    else:
        table.emit(CardPlayed(seat, card.key, move.on, rule="CS-7"))
        campaign(table, card, move)
    if not table.state.reveal:
        next_turn(table, deck)


def campaign(table: Table[State], card: AnyCard, move: Play) -> None:
    """What a campaign card does to its target."""
    state, target, secret = table.state, move.on, move.secret
    match card:
        case Gain():
            table.emit(VotesGained(target, min(card.points, state.undecided), rule="CS-2"))
        case Loss():
            pay(table, target, card.points)
        case Take() if move.shares:
            for share in move.shares:
                table.emit(VotesTaken(target, share.seat, share.points, rule="CS-20"))
        case Reveal() if secret:
            table.emit(RevealOpened(secret, card.strength, rule="CS-9"))
            for seat in state.opponents(state.turn):
                if seat not in state.players:
                    table.emit(RevealAnswered(seat, (), 0, rule="CS-33"))
        case Look() if secret:
            table.emit(SecretInspected(target, secret, rule="CS-21"))
            table.emit(SecretSeen(target, secret, state.secrets[secret].card, rule="CS-21"))
        case Shift() if secret:
            table.emit(SecretMoved(secret, target, rule="CS-22"))
        case Swap() if secret and move.swap_for:
            table.emit(SecretMoved(secret, state.secrets[move.swap_for].holder, rule="CS-22"))
            table.emit(SecretMoved(move.swap_for, target, rule="CS-22"))
        case _:
            table.emit(CardWasted(rule="CS-13"))


def pay(table: Table[State], seat: Seat, points: int) -> None:
    table.emit(VotesReturned(seat, min(points, table.state.votes[seat]), rule="CS-10"))


def discard_card(table: Table[State], deck: Deck, seat: Seat, move: Discard) -> None:
    table.emit(CardDiscarded(seat, move.card, rule="CS-13"))
    next_turn(table, deck)


def answer_reveal(table: Table[State], deck: Deck, seat: Seat, move: Defend) -> None:
    table.emit(RevealAnswered(seat, move.cards, deck.strength(move.cards), rule="CS-15"))
    reveal = table.state.reveal
    assert reveal
    if reveal.defence >= reveal.strength:
        table.emit(RevealStopped(reveal.secret, rule="CS-16"))
    elif reveal.waiting:
        return
    else:
        secret = table.state.secrets[reveal.secret]
        table.emit(SecretRevealed(reveal.secret, secret.card, rule="CS-9"))
        pay(table, secret.holder, deck.secrets[secret.card].cost)
    next_turn(table, deck)


def leave(table: Table[State], deck: Deck, seat: Seat) -> None:
    """From version 2, ends the game if one seat is left, or else stops waiting for this one."""
    state = table.state
    if seat in state.players or state.over:
        return
    if len(state.players) == 1:
        table.emit(ElectionBroughtForward(rule="CS-35"))
        count_votes(table, deck)
    elif state.reveal and seat in state.reveal.waiting:
        answer_reveal(table, deck, seat, Defend())
    elif not state.reveal and seat == state.turn:
        next_turn(table, deck)


def hold_election(table: Table[State], deck: Deck) -> None:
    table.emit(ElectionDayDrawn(rule="CS-24"))
    count_votes(table, deck)


def count_votes(table: Table[State], deck: Deck) -> None:
    state = table.state
    for number, secret in state.secrets.items():
        benefit = deck.secrets[secret.card].benefit
        table.emit(SecretCounted(secret.holder, number, secret.card, benefit, rule="CS-26"))
    scores = {seat: score for seat, score in enumerate(state.scores) if seat not in state.departed}
    best = max(scores.values())
    leaders = [seat for seat, score in scores.items() if score == best]
    winner = break_tie(table, leaders) if len(leaders) > 1 else leaders[0]
    table.emit(ElectionWon(winner, best, rule="CS-27"))


def break_tie(table: Table[State], tied: list[Seat]) -> Seat:
    while True:
        order = table.chance.shuffled([LOSING_DRAW] * len(tied) + [WINNING_DRAW], "tie-break")
        table.emit(TieShuffled(tuple(order), rule="CS-28"))
        for seat, percent in zip(tied, order, strict=False):
            table.emit(TieDrawn(seat, percent, rule="CS-28"))
        if order[-1] != WINNING_DRAW:
            return tied[order.index(WINNING_DRAW)]
