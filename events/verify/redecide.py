"""Replays a logged event under the rules. A sound event comes out exactly the same."""

import re
from collections.abc import Callable
from typing import Any, get_args

from marshmallow import ValidationError

from events.event import Event, canonical
from events.match import (
    Match,
    chance,
    directing,
    disputes,
    fork,
    play,
    proposals,
    removals,
    schedule,
    seating,
)
from events.match.event_types.disputes import Remedy, Verdict
from events.match.event_types.forks import MatchForked
from events.match.event_types.proposals import ProposalKind
from events.match.pending_events import PendingEvents
from events.match.position import Unreachable
from events.match.signing import Signed
from events.match.terms import Terms
from events.problem import Problem
from events.times import millis
from events.verify import signatures
from games.codec import decode
from games.protocol import BadSetup, Move, OfferClosed, OfferRepeated, Refusal, Seat
from games.shapes import load_move, load_options

_HEX_32_BYTES = re.compile("[0-9a-f]{64}")
_SETTLING = ("match.paused", "match.resumed", "match.abandoned")


class Unsound(Exception):
    """An event cannot be what an honest referee recorded. The message says why."""


def unstarted(created: Event) -> Match:
    """Returns the match before its first event. Raises UnknownGame if its rules are missing."""
    return Match(created["match"], Terms.read(created["data"]))


def redecide(pending: PendingEvents, event: Event) -> None:
    """Replays the event on the pending match.

    Raises Unsound if the result differs from the log. The match must not be used after that.
    """
    match = pending.match
    if pending.at != millis(event["at"]):
        raise Unsound("It is dated before the event that it follows.")
    if (event["type"] == "match.created") != (match.seq == 0):
        raise Unsound("A log starts with `match.created`, and has it only there.")
    forked = event["type"] == MatchForked.type
    if forked != (match.seq == 1 and match.terms.fork_of is not None):
        raise Unsound("A fork has `match.forked` as event 2, and no other log has it.")
    full = match.status == "waiting" and all(
        seat_state.status != "empty" for seat_state in match.seats
    )
    if match.seq and not forked and full != (event["type"] == "match.started"):
        raise Unsound("A match starts when its last seat is filled, and only then.")
    if proposals.agreed(match) and event["type"] not in _SETTLING:
        raise Unsound("The players had agreed on a proposal, which must take effect at once.")
    try:
        expected = COMMANDS[event["type"]](pending, event["actor"]["seat"], event)
    except Refusal as refusal:
        raise Unsound(f"The move is illegal under {refusal.rule}: {refusal.detail}") from None
    except Unreachable as fault:
        raise Unsound(str(fault)) from None
    except (Problem, BadSetup, OfferClosed, OfferRepeated, ValidationError) as error:
        raise Unsound(f"The referee would have refused it: {error}") from None
    if expected["hash"] != event["hash"]:
        cause = "the seed and the rules give" if "draws" in expected["data"] else "the rules give"
        raise Unsound(f"Its {difference(event, expected, cause)}")


def difference(logged: Any, right: Any, cause: str) -> str:
    """Names the first field in which two JSON values differ, as the end of a sentence."""
    path, logged, right = _difference("", logged, right)
    return f"`{path}` is {_shown(logged)}, but {cause} {_shown(right)}."


def _created(pending: PendingEvents, seat: Any, event: Event) -> Event:
    terms, game = pending.match.terms, pending.match.game
    if chance.commitment(terms.seed) != terms.commitment:
        raise Unsound("The seed is not the one that the server committed to.")
    if terms.cards_hash != game.cards_hash:
        raise Unsound(f"Its cards are not those of {game.key}, version {game.version}.")
    game.check(len(terms.seats), load_options(game, terms.options))
    if (terms.fork_of, terms.fork_at) != (None, None) and not _is_fork(terms):
        raise Unsound("A fork is a practice match that names its parent, a `seq` and a first seat.")
    return seating.create(pending)


def _is_fork(terms: Terms) -> bool:
    named = terms.fork_of and type(terms.fork_of) is str and terms.first_seat is not None
    counts = terms.rated or terms.arranged or terms.practice is not True
    return bool(named and type(terms.fork_at) is int and terms.fork_at > 0 and not counts)


def _forked(pending: PendingEvents, seat: Any, event: Event) -> Event:
    return fork.inherit(pending, decode(MatchForked, event["data"]).history)


def _joined(pending: PendingEvents, seat: Any, event: Event) -> Event:
    entropy = event["data"]["entropy"]
    if entropy is not None and not _HEX_32_BYTES.fullmatch(entropy):
        raise Unsound("Its entropy is not 64 hex digits.")
    key = event["data"].get("signing_key")
    return seating.join(pending, event["data"]["player"], seat, entropy, key["x"] if key else None)


def _cancelled(pending: PendingEvents, seat: Any, event: Event) -> Event:
    if event["data"].get("expired"):
        return seating.expire(pending)
    if "reason" in event["data"]:
        return removals.cancel_for(pending, event["data"]["player"], _cause(event))
    if event["actor"]["by"] == "operator":
        return removals.cancel_as_operator(pending)
    if event["actor"]["by"] == "director":
        return directing.cancel(pending)
    return seating.cancel(pending, pending.match.terms.created_by)


def _moved(pending: PendingEvents, seat: Any, event: Event) -> Event:
    match, by = pending.match, event["actor"]["by"]
    _require_play(match, seat)
    move, seat_state = load_move(match.game, event["data"]["move"]), match.seats[seat]
    if not move.anytime and seat not in match.decisions:
        raise Unsound(f"Seat {seat} had no decision to answer.")
    present = seat_state.status == "playing" and not seat_state.is_bot
    allowed = {"player": present, "bot": seat_state.is_playing_bot, "autopilot": not present}
    if not allowed.get(by, by == "timeout" and not move.anytime):
        raise Unsound(f"This move of seat {seat} cannot be made by `{by}`.")
    if by == "timeout" and (early := match.decisions[seat].deadline - pending.at) > 0:
        raise Unsound(f"The timeout came {early} ms before its deadline.")
    if by in ("timeout", "autopilot") and move != _default(match, seat, move):
        raise Unsound("The move played for the seat is not the default move.")
    return play.move(pending, by, seat, move, _signed(match, event), event["data"]["move"])


def _default(match: Match, seat: Seat, move: Move) -> Move | None:
    asks = match.game.offers(match.state) if move.anytime else [match.decisions[seat].ask]
    return next((match.game.default(match.state, ask) for ask in asks if ask.seat == seat), None)


def _resigned(pending: PendingEvents, seat: Any, event: Event) -> Event:
    _require_play(pending.match, seat)
    if pending.match.seats[seat].is_bot:
        raise Unsound("A bot does not resign.")
    return play.resign(pending, seat, _signed(pending.match, event))


def _removed(pending: PendingEvents, seat: Any, event: Event) -> Event:
    return removals.remove(pending, event["data"]["player"], _cause(event))


def _cause(event: Event) -> removals.Cause:
    return removals.Cause(event["actor"]["by"], event["data"]["reason"])


def _proposed(pending: PendingEvents, seat: Any, event: Event) -> Event:
    _require_play(pending.match, seat)
    if event["data"]["kind"] not in get_args(ProposalKind):
        raise Unsound("There is no such kind of proposal.")
    return proposals.propose(pending, seat, event["data"]["kind"], _signed(pending.match, event))


def _settled(pending: PendingEvents, seat: Any, event: Event) -> Event:
    match = pending.match
    if event["actor"]["by"] == "director":
        return (directing.resume if match.paused else directing.pause)(pending)
    if settled := proposals.settle(pending):
        return settled
    if match.paused_at is not None and pending.at >= match.paused_at + schedule.LONGEST_PAUSE_MS:
        return proposals.resume(pending)
    raise Unsound("The players had not agreed to it.")


def _credited(pending: PendingEvents, seat: Any, event: Event) -> Event:
    if not schedule.is_ticking(pending.match):
        raise Unsound(f"The match was {pending.match.status}, with no clock running.")
    began, ended = millis(event["data"]["from"]), millis(event["data"]["to"])
    if not pending.match.credited_to <= began < ended <= pending.at:
        raise Unsound("Its outage is not over, or has been credited before.")
    return play.credit(pending, began, ended)


def _restored(pending: PendingEvents, seat: Any, event: Event) -> Event:
    if pending.match.over:
        raise Unsound("A restore adds nothing to a match that is over.")
    return play.renew(pending, millis(event["data"]["backup_at"]))


def _filed(pending: PendingEvents, seat: Any, event: Event) -> Event:
    return disputes.file(
        pending, *(event["data"][name] for name in ("player", "disputed", "words"))
    )


def _replied(pending: PendingEvents, seat: Any, event: Event) -> Event:
    data = event["data"]
    return disputes.reply(pending, data["player"], data["dispute"], data["words"])


def _ruled(pending: PendingEvents, seat: Any, event: Event) -> Event:
    data = event["data"]
    verdict, remedy = data["verdict"], data["remedy"]
    if verdict not in get_args(Verdict) or remedy not in get_args(Remedy):
        raise Unsound("There is no such verdict or remedy.")
    ruling = verdict, remedy, data.get("winners"), data["words"]
    old = event["v"] == pending.match.game.version == 1
    return disputes.rule(pending, data["player"], data["dispute"], *ruling, as_release_1=old)


def _signed(match: Match, event: Event) -> Signed:
    if fault := signatures.fault(match, event):
        raise Unsound(fault)
    return signatures.signed_in(event)


def _require_play(match: Match, seat: Any) -> None:
    if match.status != "playing":
        raise Unsound(f"The match was {match.status}, not being played.")
    if type(seat) is not int or not 0 <= seat < len(match.seats):
        raise Unsound("Its actor has no seat in the match.")


def _difference(path: str, logged: Any, right: Any) -> tuple[str, Any, Any]:
    """Returns the path and both values of the first difference, skipping the derived `hash`."""
    parts: list[tuple[Any, Any, Any]] = []
    if isinstance(logged, dict) and isinstance(right, dict):
        parts = [(k, logged.get(k), right.get(k)) for k in right | logged if k != "hash"]
    elif isinstance(logged, list) and isinstance(right, list):
        pairs = zip([*logged, None], [*right, None], strict=False)
        parts = [(index, one, other) for index, (one, other) in enumerate(pairs)]
    for key, one, other in parts:
        if canonical(one) != canonical(other):
            return _difference(f"{path}.{key}".lstrip("."), one, other)
    return path, logged, right


def _shown(value: Any) -> str:
    return "nothing" if value is None else f"{canonical(value).decode():.120}"


COMMANDS: dict[str, Callable[[PendingEvents, Any, Event], Event]] = {
    "match.created": _created,
    "match.forked": _forked,
    "seat.joined": _joined,
    "seat.left": lambda pending, seat, event: seating.leave(pending, event["data"]["player"]),
    "match.cancelled": _cancelled,
    "match.started": lambda pending, *_: play.start(pending),
    "move.made": _moved,
    "seat.resigned": _resigned,
    "seat.removed": _removed,
    "proposal.made": _proposed,
    **dict.fromkeys(_SETTLING, _settled),
    "clock.credited": _credited,
    "match.restored": _restored,
    "dispute.filed": _filed,
    "dispute.replied": _replied,
    "dispute.ruled": _ruled,
}
