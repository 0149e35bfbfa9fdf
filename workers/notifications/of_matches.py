"""Who is told what about a match. Each function depends on its arguments alone."""

import hashlib
from collections.abc import Iterator
from typing import Any

from events.event import Event
from events.match import Match
from events.match.event_types.results import ABANDONED, VOID
from events.times import stamp
from games.protocol import Seat
from projections import records
from workers.notifications.notice import Notice, NotificationType

_ENDINGS = {
    "won": "You have won your match of {}.",
    "lost": "You have lost your match of {}.",
    "drawn": "Your match of {} is a draw.",
    ABANDONED: "Your match of {} is abandoned by agreement.",
    VOID: "Your match of {} is void.",
}
_AMENDMENTS = {
    "won": "you have won",
    "lost": "you have lost",
    "drawn": "it is a draw",
    VOID: "the match is void",
}


def for_event(match: Match, event: Event) -> Iterator[Notice]:
    """Yields the notices of an event from the outbox, given the match just after it."""
    title, data = match.game.title, event["data"]
    seated = {each.player for each in match.seats if each.player}
    following = seated if match.terms.arranged else seated | {match.terms.created_by}

    def tell(players: set[str], type_: NotificationType, text: str, **more: Any) -> list[Notice]:
        slot = f"{type_}:{match.id}:{match.seq}"
        told = players - {more.get("sender")}
        return [Notice(p, slot, _fields(match, p, type_, text, **more)) for p in sorted(told)]

    match event["type"]:
        case "match.created":
            type_, text, more = _invitation(match)
            yield from tell(_invited(match), type_, text, **more)
        case "seat.left":
            text = f"will not play in your match of {title}."
            yield from tell(following, "declined", text, sender=data["player"])
        case "seat.removed" if match.status == "waiting":
            text = f"has been removed from your match of {title}."
            yield from tell(following, "declined", text, sender=data["player"])
        case "match.started":
            yield from tell(following, "started", f"Your match of {title} has started.")
        case "match.cancelled":
            why = ", as its seats were not filled in time" if data.get("expired") else ""
            text = f"A match of {title} is cancelled{why}."
            yield from tell(following | _invited(match), "cancelled", text)
        case "dispute.filed" | "dispute.replied":
            does = "replies to a dispute" if "dispute" in data else "disputes an event"
            text, dispute = f"{does} in your match of {title}.", _dispute(match, event)
            yield from tell(seated, "dispute", text, sender=data["player"], dispute=dispute)
        case "dispute.ruled":
            amends = {"result": data["result"]} if data.get("result") else {}
            text = f"A dispute in your match of {title} is {data['verdict']}."
            for player in sorted(seated):
                told = f"{text} {_amendment(match, player)}" if amends else text
                yield from tell({player}, "ruling", told, dispute=_dispute(match, event), **amends)
    if match.result and match.finished_at == match.at:
        for player in sorted(following):
            fields = _fields(match, player, "finished", _ending(match, player), result=match.result)
            yield Notice(player, f"finished:{match.id}", fields)


def for_message(match: Match, number: int, sender: str) -> Iterator[Notice]:
    """Yields a notice of a message for each of the other seats."""
    text = f"has written at your table of {match.game.title}."
    for seat in match.seats:
        if seat.player and seat.player != sender:
            fields = _fields(match, seat.player, "talk", text, sender=sender, message=number)
            yield Notice(seat.player, f"talk:{match.id}", fields, number, str(number))


def for_open_questions(match: Match) -> Iterator[Notice]:
    """Yields a notice for each decision, offer and proposal that awaits a person."""
    if match.status != "playing" or match.paused:
        return
    title, offered = match.game.title, {ask.seat: ask for ask in match.game.offers(match.state)}
    for seat, seat_state in enumerate(match.seats):
        if not (player := seat_state.player) or seat_state.status != "playing":
            continue
        if decision := match.decisions.get(seat):
            asked = {"decision": decision.id, "deadline": stamp(decision.deadline)}
            fields = _fields(match, player, "turn", f"It is your turn in {title}.", **asked)
            yield Notice(player, f"turn:{match.id}", fields, match.seq, decision.id)
        if seat in offered:
            fields = _fields(match, player, "offer", f"An offer waits for you in {title}.")
            # An offer has no id outside its game, but its answers name it.
            answers = repr(match.game.choices(match.state, offered[seat]).moves)
            version = hashlib.sha256(answers.encode()).hexdigest()[:12]
            yield Notice(player, f"offer:{match.id}", fields, match.seq, version)
        else:
            yield from _proposal_to(match, seat, player)


def _proposal_to(match: Match, seat: Seat, player: str) -> Iterator[Notice]:
    for other, kind in match.proposals.items():
        if match.proposals.get(seat) != kind:
            text = f"proposes to {kind} your match of {match.game.title}."
            sender = match.seats[other].player
            fields = _fields(match, player, "offer", text, sender=sender, proposal=kind)
            version = f"{other}-{match.proposals_made[other]}"
            yield Notice(player, f"offer:{match.id}", fields, match.seq, version)
            return


def _invitation(match: Match) -> tuple[NotificationType, str, dict[str, Any]]:
    title, terms = match.game.title, match.terms
    more = {"deadline": stamp(match.join_by)} if match.join_by else {}
    if terms.arranged:
        return "pairing", f"You are paired for a match of {title}. Join it to play.", more
    if terms.rematch_of:
        return "rematch", f"offers you a rematch of {title}.", more | {"sender": terms.created_by}
    what = f"on from a position of {title}" if terms.fork_of else title
    return "invitation", f"invites you to play {what}.", more | {"sender": terms.created_by}


def _invited(match: Match) -> set[str]:
    """Returns those who have been invited, and have not answered."""
    waiting = (seat for seat in match.seats if seat.status == "empty" and not seat.vacated)
    return {seat.plan.player for seat in waiting if seat.plan.kind == "invite" and seat.plan.player}


def _dispute(match: Match, event: Event) -> str:
    return f"{match.id}-{event['data'].get('dispute', event['seq'])}"


def _ending(match: Match, player: str) -> str:
    assert match.result is not None
    ending, seat = match.result["reason"], match.seat_of(player)
    if ending not in (ABANDONED, VOID):
        ending = "" if seat is None else records.outcome(match, match.result, seat)
    return _ENDINGS.get(ending, "Your match of {} is over.").format(match.game.title)


def _amendment(match: Match, player: str) -> str:
    assert match.result is not None
    seat = match.seat_of(player)
    assert seat is not None
    return f"By the ruling, {_AMENDMENTS[records.outcome(match, match.result, seat)]}."


def _fields(
    match: Match, player: str, type_: NotificationType, text: str, **more: Any
) -> dict[str, Any]:
    about = {"match": match.id, "game": match.terms.game, "seq": match.seq}
    if match.terms.tournament:
        about["tournament"] = match.terms.tournament
    if (seat := match.seat_of(player)) is not None:
        about["seat"] = seat
    return {"type": type_, "text": text, **about, **more}
