"""Puts events in words, and players' names into views."""

from collections.abc import Mapping, Sequence
from typing import Any

from events.fields import Player
from events.match import Match
from events.match.event_types import EVENT_TYPES
from events.match.event_types.base import Scene, audiences
from games.codec import decode
from games.game import AnyGame
from games.protocol import Seat
from projections.view_types import ServedEvent, View


def seat_name(seat: Seat, is_bot: bool, player_name: str | None) -> str:
    """Returns the name by which sentences call a seat."""
    return f"Bot {seat}" if is_bot else player_name or f"Seat {seat}"


def seat_names(match: Match, players: Mapping[str, str]) -> list[str]:
    return [
        seat_name(seat, seat_state.is_bot, players.get(seat_state.player or ""))
        for seat, seat_state in enumerate(match.seats)
    ]


def name_players(items: Sequence[Any], names: Mapping[str, str]) -> None:
    """Replaces the id in each item's `player` with a `Player`."""
    for each in items:
        if "player" in each:
            named: Player = {"id": each["player"], "name": names.get(each["player"], "")}
            each["player"] = named


def name_view(view: View, players: Mapping[str, str]) -> None:
    """Puts names in the view that it is given: in its seats, its prompt and its labels."""
    name_players(view["seats"], players)
    if not (view["decision"] or view["anytime"]):
        return
    names = [
        seat_name(
            each["seat"],
            each["kind"] == "bot",
            each["player"]["name"] if "player" in each else None,
        )
        for each in view["seats"]
    ]
    choices = view["anytime"]
    if decision := view["decision"]:
        decision["prompt"] = decision["prompt"].format(*names)
        choices = choices + decision["choices"]
    for choice in choices:
        if "{" in choice["label"]:
            choice["label"] = choice["label"].format(*names)


def told(served: ServedEvent, game: AnyGame, names: Sequence[str]) -> str:
    """Returns an event in words. It reads only the served event's public fields."""
    shape = EVENT_TYPES[served["type"]]
    withheld = {name: None for name, seen_by in audiences(shape).items() if seen_by != "everyone"}
    data = decode(shape, served["data"] | withheld, game)
    return " ".join(filter(None, data.sentences(Scene(game, names, served["actor"]))))
