"""Builds views and served events. A viewer or a bot learns of a match only through these.

Players appear by id, and in labels and prompts as `{0}`, `{1}` and so on. The service adds names.
"""

from collections.abc import Sequence
from typing import Any, cast

from events.event import Event
from events.match import Match
from events.match.event_types import EVENT_TYPES
from events.match.event_types.base import audiences
from events.match.schedule import LONGEST_PAUSE_MS
from events.match.seat_state import SeatState
from events.times import stamp
from games.protocol import Move, Seat, Words
from games.shapes import Json, load_effect
from projections import narration
from projections.view_types import Choice, DecisionView, SeatView, ServedEvent, Summary, View
from projections.viewer import REFEREE, SPECTATOR, Viewer


def summary(match: Match) -> Summary:
    """Returns the part of a view that lists show."""
    terms, paused = match.terms, match.paused
    return {
        "id": match.id,
        "game": terms.game,
        "rules_version": terms.rules_version,
        "status": match.status,
        "seq": match.seq,
        "commitment": terms.commitment,
        "practice": match.practice,
        "options": terms.options,
        "clock": terms.clock,
        "visibility": terms.visibility,
        "tags": terms.tags,
        "bot_delay_ms": terms.bot_delay_ms,
        "rematch_of": terms.rematch_of,
        "fork_of": terms.fork_of,
        "fork_at": terms.fork_at,
        "rated": terms.rated,
        "tournament": terms.tournament,
        "seek": terms.seek,
        "created_by": terms.created_by,
        "created_at": stamp(match.created_at),
        "join_by": None if match.join_by is None else stamp(match.join_by),
        "started_at": None if match.started_at is None else stamp(match.started_at),
        "finished_at": None if match.finished_at is None else stamp(match.finished_at),
        "seats": [_seat(seat, seat_state) for seat, seat_state in enumerate(match.seats)],
        "waiting_for": [
            {"seat": seat, "deadline": stamp(decision.deadline)}
            for seat, decision in match.decisions.items()
            if not paused
        ],
        "paused": paused,
        "resumes_at": stamp(match.paused_at + LONGEST_PAUSE_MS) if match.paused_at else None,
        "proposals": [{"seat": seat, "kind": kind} for seat, kind in match.proposals.items()],
        "result": match.result,
    }


def view(match: Match, viewer: Viewer) -> View:
    state = game_view(match, viewer)
    seen = cast(View, summary(match))
    seen.update({"you": None, "state": state, "decision": None, "anytime": []})
    if isinstance(viewer, int):
        seen["you"] = viewer
        if match.status == match.seats[viewer].status == "playing" and not match.paused:
            seen["decision"] = decision(match, viewer)
            seen["anytime"] = _labelled(match, viewer, match.game.anytime(match.state, viewer))
    return seen


def own_view(match: Match, player: str | None) -> View:
    own = match.seat_of(player)
    return view(match, SPECTATOR if own is None else own)


def game_view(match: Match, viewer: Viewer) -> Any:
    if match.state is None:
        return None
    if viewer == REFEREE:
        return match.game.open_view(match.state)
    return match.game.view(match.state, None if viewer == SPECTATOR else viewer)


def decision(match: Match, seat: Seat) -> DecisionView | None:
    pending = match.decisions.get(seat)
    if pending is None:
        return None
    choices = match.game.choices(match.state, pending.ask)
    return {
        "id": pending.id,
        "kind": pending.ask.kind,
        "prompt": match.game.prompt(match.state, pending.ask, _placeholders(match)),
        "deadline": stamp(pending.deadline),
        "complete": choices.complete,
        "choices": _labelled(match, seat, choices.moves),
    }


def served(match: Match, event: Event, viewer: Viewer, names: Sequence[str]) -> ServedEvent:
    """Returns what a viewer may see of an event: all of it only as referee of an ended match."""
    shown: ServedEvent = {**event, "text": ""}
    if not (viewer == REFEREE and match.over):
        del shown["salt"]
        shown["data"] = _visible(match, event, viewer)
    shown["text"] = narration.told(shown, match.game, names)
    return shown


def _visible(match: Match, event: Event, viewer: Viewer) -> Json:
    own = viewer in (REFEREE, event["actor"]["seat"])
    seen_by = audiences(EVENT_TYPES[event["type"]])
    data = {
        name: value
        for name, value in event["data"].items()
        if seen_by[name] == "everyone" or (own and seen_by[name] == "actor")
    }
    if "effects" in event["data"]:
        seat = viewer if isinstance(viewer, int) else None
        data["effects"] = [
            effect
            for effect in event["data"]["effects"]
            if viewer == REFEREE or load_effect(match.game, effect).seen_by(seat)
        ]
    return data


def _seat(seat: Seat, seat_state: SeatState) -> SeatView:
    if seat_state.is_bot:
        return {
            "seat": seat,
            "kind": "bot",
            "level": str(seat_state.plan.level),
            "status": seat_state.status,
        }
    if seat_state.player is not None:
        held: SeatView = {
            "seat": seat,
            "kind": "player",
            "player": seat_state.player,
            "status": seat_state.status,
            "bank_ms": seat_state.bank_ms,
            "entropy_given": seat_state.entropy is not None,
        }
        if seat_state.signing_key:
            held["signs"] = True
        return held
    empty: SeatView = {"seat": seat, "kind": seat_state.plan.kind, "status": "empty"}
    if seat_state.plan.player is not None:
        empty["player"], empty["declined"] = seat_state.plan.player, seat_state.vacated > 0
    return empty


def _labelled(match: Match, seat: Seat, moves: Sequence[Move]) -> list[Choice]:
    words, game, state = _placeholders(match), match.game, match.state
    return [{"label": game.label(state, seat, move, words), "move": move} for move in moves]


def _placeholders(match: Match) -> Words:
    return Words([f"{{{seat}}}" for seat in range(len(match.seats))], match.game.cards)
