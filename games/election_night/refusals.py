"""Why a move is refused. The words use public facts and the seat's own hand, never the move's."""

from collections import Counter

from games.election_night.cards import Box, by_type, keys_of, spoken_amounts
from games.election_night.choices import dice_moves, nominations, pledges, steals
from games.election_night.moves import AskPartner, Claim, Give, Nominate, Pass, Steal
from games.election_night.payments import needs, shortfall
from games.election_night.state import State
from games.protocol import Move, Refusal, Seat, listed


def check(state: State, box: Box, seat: Seat, move: Move) -> None:
    """Raises a Refusal unless this seat, which has been asked, may make this move."""
    match state.phase:
        case "candidate":
            check_nomination(state, box, seat, move)
        case "dice" if move not in dice_moves(state, seat):
            raise wrong_use_of_dice(state, seat, move)
        case "claim":
            check_turn(state, box, seat, move)
        case "partner":
            check_gift(state, seat, move)
        case "pledge" if move not in pledges(state, seat):
            seats = listed([str(pledge.to) for pledge in pledges(state, seat)], "or")
            raise Refusal("EN-29", f"You must bring a leader to 270. Pledge to seat {seats}.")


def check_nomination(state: State, box: Box, seat: Seat, move: Move) -> None:
    legal = nominations(state, box, seat)
    if move in legal:
        return
    free = list(dict.fromkeys(each.candidate for each in legal))
    advice = f"Nominate {listed(free, 'or')}."
    if not isinstance(move, Nominate):
        raise Refusal("EN-9", f"Candidates are chosen first. {advice}")
    if move.candidate not in box.candidates:
        raise Refusal("EN-6", f"There is no such candidate. {advice}")
    if move.candidate not in free:
        raise Refusal("EN-8", f"That candidate is taken, or is of a rival's party. {advice}")
    if not state.running_mates:
        raise Refusal("EN-33", "This match has no running mates. Leave out `running_mate`.")
    mates = listed([str(e.running_mate) for e in legal if e.candidate == move.candidate], "or")
    raise Refusal("EN-33", f"That candidate needs `running_mate` to be {mates}.")


def wrong_use_of_dice(state: State, seat: Seat, move: Move) -> Refusal:
    match state.action:
        case "scandal":
            dice = listed(state.dice, "or")
            return Refusal("EN-16", f"On a Scandal one die counts. Send `take-one` with {dice}.")
        case "reroll":
            return Refusal("EN-17", "You rolled a Reroll. Send `take-dice` or `reroll`.")
        case "wild":
            return Refusal(
                "EN-18", "You rolled a Wild. Send `take-dice`, or `take-one` of any type."
            )
    loot = listed([f"{s.influence} from seat {s.victim}" for s in steals(state, seat)], "or")
    advice = f"Send `take-dice`, or `steal` {loot}."
    if isinstance(move, Steal):
        return Refusal("EN-15", f"You can steal only a type that an opponent holds. {advice}")
    return Refusal("EN-14", f"You rolled a Steal. {advice}")


def check_turn(state: State, box: Box, seat: Seat, move: Move) -> None:
    if isinstance(move, Pass):
        return
    if not isinstance(move, (Claim, AskPartner)):
        moves = "`claim`, `ask` or `pass`" if state.may_ask else "`claim` or `pass`"
        raise Refusal("EN-22", f"You have drawn, and may now win a state. Send {moves}.")
    if isinstance(move, AskPartner) and not state.teams:
        raise Refusal("EN-31", "Only four seats have partners. Send `claim` or `pass`.")
    if isinstance(move, AskPartner) and state.asked:
        raise Refusal("EN-32", "You have already asked this turn. Send `claim` or `pass`.")
    if move.state not in state.row:
        rule = "EN-22" if isinstance(move, Claim) else "EN-32"
        raise Refusal(rule, f"That is not a face-up state. Name {listed(state.row, 'or')}.")
    if isinstance(move, Claim):
        check_payment(state, box, seat, move)


def check_payment(state: State, box: Box, seat: Seat, move: Claim) -> None:
    held = keys_of(state.hands[seat])
    if Counter(move.cards) - Counter(held):
        fault = "You can pay only with cards that you hold, each copy once."
        raise Refusal("EN-23", f"{fault} You hold {listed(held)}.")
    need = needs(state, box, seat, move.state)
    if any(short := shortfall(by_type(move.cards), need)):
        raise Refusal(
            "EN-24",
            f"For {box.states[move.state].name} you need {spoken_amounts(need)}. "
            f"That payment is short by {spoken_amounts(short)}.",
        )


def check_gift(state: State, seat: Seat, move: Move) -> None:
    held = list(dict.fromkeys(keys_of(state.hands[seat])))
    if not isinstance(move, Give) or move.card not in (None, *held):
        cards = listed([*held, "no card"], "or")
        raise Refusal("EN-32", f"Your partner asks for a card of yours. Send `give` with {cards}.")
