"""The course of a game, from the shuffle to the result. Moves arrive here already checked."""

from collections.abc import Mapping
from typing import TypeVar

from games.election_night.cards import FACES, INDEX, INFLUENCES, KEYS, Box, Influence
from games.election_night.choices import dice_moves, pledges
from games.election_night.effects.election import (
    CampaignEnded,
    CandidateNominated,
    ElectionDecided,
    NominationsOpened,
    PledgeOpened,
    StateCalled,
    StateClaimed,
    StatesShuffled,
    StatesTurned,
    TurnPassed,
)
from games.election_night.effects.influence import (
    CardPassed,
    CardsDrawn,
    CardsSeen,
    CardStolen,
    DeckRenewed,
    DeckShuffled,
    DiceRerolled,
    DrawLost,
    TurnStarted,
)
from games.election_night.effects.partners import (
    LoanReturned,
    PartnerAnswered,
    PartnerAsked,
    WishNamed,
)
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
from games.election_night.state import ACTION_DIE, MAJORITY, PLEDGE_GAME, QUIET_ROUNDS, State
from games.protocol import Move, Seat, Table

T = TypeVar("T")


def set_up(table: Table[State], first_seat: Seat) -> None:
    state = table.state
    for influence in INFLUENCES:
        shuffle_deck(table, influence, rule="EN-1")
    order = table.chance.shuffled(state.state_deck, "states")
    table.emit(StatesShuffled(tuple(order), rule="EN-3"))
    table.emit(StatesTurned(state.state_deck[: len(state.seats) + 1], rule="EN-3"))
    table.emit(NominationsOpened(first_seat, rule="EN-10"))


def shuffle_deck(table: Table[State], influence: Influence, rule: str) -> None:
    index = INDEX[influence]
    order = table.chance.shuffled([KEYS[index, v] for v in table.state.decks[index]], influence)
    table.emit(DeckShuffled(influence, tuple(order), rule=rule))


def make(table: Table[State], box: Box, seat: Seat, move: Move) -> None:
    match move:
        case Nominate():
            nominate(table, box, seat, move)
        case Claim():
            votes = votes_of(table.state, box, move.state)
            cards = tuple(sorted(move.cards, key=FACES.__getitem__))
            table.emit(StateClaimed(seat, move.state, votes, cards, rule="EN-22"))
            return_loan(table, seat)
            count_votes(table, seat)
        case Pass():
            table.emit(TurnPassed(seat, rule="EN-22"))
            return_loan(table, seat)
            end_quiet_turn(table, box)
        case AskPartner():
            partner = table.state.partner(seat)
            table.emit(PartnerAsked(seat, partner, rule="EN-31"))
            table.emit(WishNamed(seat, partner, move.state, move.influence, rule="EN-32"))
        case Give():
            lend(table, seat, move.card)
        case Pledge() if seat in table.state.withdrawn:  # It forfeits with this move.
            elect_leader(table)
        case Pledge():
            table.emit(ElectionDecided("pledge", move.to, seat, rule="EN-28"))
        case _:
            use_dice(table, seat, move)


def nominate(table: Table[State], box: Box, seat: Seat, move: Nominate) -> None:
    modifiers, rule = box.candidates[move.candidate].modifiers, "EN-6"
    if move.running_mate:
        added = box.running_mates[move.running_mate].modifiers
        modifiers, rule = tuple(map(sum, zip(modifiers, added, strict=True))), "EN-33"
    table.emit(CandidateNominated(seat, move.candidate, move.running_mate, modifiers, rule=rule))
    start_if_nominated(table)


def start_if_nominated(table: Table[State]) -> None:
    state = table.state
    if all(state.tickets[seat] for seat in state.running):
        start_turn(table, state.turn)


def start_turn(table: Table[State], seat: Seat) -> None:
    dice, action = roll_influence(table), table.chance.pick(ACTION_DIE, "action-die")
    table.emit(TurnStarted(seat, table.state.turn_number + 1, dice, action, rule="EN-11"))
    moves = dice_moves(table.state, seat)
    if len(moves) == 1:  # Everyone can see that there is nothing to choose.
        use_dice(table, seat, moves[0])


def roll_influence(table: Table[State]) -> tuple[Influence, ...]:
    return tuple(table.chance.pick(INFLUENCES, "influence-die") for _ in range(2))


def use_dice(table: Table[State], seat: Seat, move: Move) -> None:
    state = table.state
    match move:
        case TakeDice():
            draw(table, seat, state.dice, rule="EN-11")
        case TakeOne():
            rule = "EN-16" if state.action == "scandal" else "EN-18"
            draw(table, seat, (move.influence,), rule)
        case Reroll():
            table.emit(DiceRerolled(seat, roll_influence(table), rule="EN-17"))
            draw(table, seat, state.dice, rule="EN-17")
        case Steal():
            index = INDEX[move.influence]
            value = table.chance.pick(state.hands[move.victim][index], "stolen-card")
            table.emit(CardStolen(seat, move.victim, move.influence, rule="EN-14"))
            table.emit(CardPassed(move.victim, seat, KEYS[index, value], rule="EN-15"))


def draw(table: Table[State], seat: Seat, dice: tuple[Influence, ...], rule: str) -> None:
    decks = table.state.decks
    if all(len(decks[INDEX[die]]) >= dice.count(die) for die in dice):
        deal(table, seat, dice, rule)
        return
    for die in dice:
        if not decks[INDEX[die]] and table.state.discards[INDEX[die]]:
            table.emit(DeckRenewed(die, rule="EN-19"))
            shuffle_deck(table, die, rule="EN-19")
        if decks[INDEX[die]]:
            deal(table, seat, (die,), rule)
        else:
            table.emit(DrawLost(seat, die, rule="EN-20"))


def deal(table: Table[State], seat: Seat, dice: tuple[Influence, ...], rule: str) -> None:
    cards = tuple(
        KEYS[INDEX[die], table.state.decks[INDEX[die]][dice[:at].count(die)]]
        for at, die in enumerate(dice)
    )
    table.emit(CardsDrawn(seat, dice, rule=rule))
    table.emit(CardsSeen(seat, cards, rule="EN-35"))


def lend(table: Table[State], seat: Seat, card: str | None) -> None:
    table.emit(PartnerAnswered(seat, INFLUENCES[FACES[card][0]] if card else None, rule="EN-31"))
    if card:
        table.emit(CardPassed(seat, table.state.turn, card, rule="EN-32"))


def return_loan(table: Table[State], seat: Seat) -> None:
    if table.state.loan:
        table.emit(LoanReturned(seat, table.state.partner(seat), rule="EN-32"))


def end_quiet_turn(table: Table[State], box: Box) -> None:
    state = table.state
    rounds, turns = divmod(state.turn_number - state.last_claim, len(state.running))
    if rounds >= QUIET_ROUNDS and not turns:
        call_state(table, box)
    else:
        start_turn(table, state.after(state.turn))


def call_state(table: Table[State], box: Box) -> None:
    state = table.state
    distances = {
        (seat, key): (
            sum(shortfall(state.hands[seat], needs(state, box, seat, key))),
            -votes_of(state, box, key),
            state.votes[seat],
        )
        for seat in state.running
        for key in state.row
    }
    seat, key = least(table, distances, "called-state")
    cards = cheapest(state.hands[seat], needs(state, box, seat, key))
    table.emit(StateCalled(seat, key, votes_of(state, box, key), cards, rule="EN-34"))
    count_votes(table, seat)


def least(table: Table[State], measures: Mapping[T, tuple[int, ...]], what: str) -> T:
    """Chance decides only between equals."""
    lowest = min(measures.values())
    level = [item for item, measure in measures.items() if measure == lowest]
    return table.chance.pick(level, what) if len(level) > 1 else level[0]


def count_votes(table: Table[State], winner: Seat) -> None:
    """Follows every state that is won."""
    state = table.state
    if state.side_votes(winner) >= MAJORITY and winner in state.running:
        elect(table, winner)
    elif state.row or state.state_deck:
        if state.state_deck:
            table.emit(StatesTurned(state.state_deck[:1], rule="EN-22"))
        start_turn(table, state.after(state.turn))
    elif state.withdrawn:
        elect_leader(table)
    elif len(state.seats) == PLEDGE_GAME:
        open_pledge(table)
    else:
        table.emit(ElectionDecided("draw", None, None, rule="EN-27"))


def elect(table: Table[State], winner: Seat, rule: str | None = None) -> None:
    """Elects the side of `winner`. From version 2, a partner that has left holds no office."""
    state = table.state
    if not state.teams:
        table.emit(ElectionDecided("majority", winner, None, rule=rule or "EN-26"))
        return
    team = [winner, state.partner(winner)]
    if state.version > 1:
        team = [seat for seat in team if seat not in state.departed]
    president = max(team, key=lambda seat: state.votes[seat])
    mate = state.partner(president) if len(team) > 1 else None
    table.emit(ElectionDecided("majority", president, mate, rule=rule or "EN-30"))


def elect_leader(table: Table[State]) -> None:
    """Ends a race that a side has left, in favour of the best side still in."""
    state = table.state
    leader = max(state.running, key=state.side_votes)
    rivals = [seat for seat in state.opponents(leader) if seat in state.running]
    if any(state.side_votes(seat) == state.side_votes(leader) for seat in rivals):
        table.emit(ElectionDecided("draw", None, None, rule="EN-38"))
    else:
        elect(table, leader, "EN-38" if rivals else "EN-37")


def leave(table: Table[State], seat: Seat) -> None:
    """Follows a resignation or a forfeit. Nothing changes while the seat's side plays on."""
    state = table.state
    if state.verdict or seat not in state.withdrawn:
        return
    if state.phase == "pledge" or len(set(map(state.side, state.running))) == 1:
        elect_leader(table)
        return
    table.emit(CampaignEnded(seat, rule="EN-38"))
    if state.phase == "candidate":
        start_if_nominated(table)
    elif state.turn == seat:
        start_turn(table, state.after(seat))


def open_pledge(table: Table[State]) -> None:
    state = table.state
    holdings = {seat: (state.votes[seat], len(state.won[seat])) for seat in state.seats}
    last = least(table, holdings, "pledging-seat")
    if pledges(state, last):
        table.emit(PledgeOpened(last, rule="EN-29"))
    else:
        table.emit(ElectionDecided("draw", None, None, rule="EN-29"))
