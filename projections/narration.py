"""An event in plain words, made only from what was served of it."""

from collections.abc import Callable, Mapping, Sequence

from events.match import Match
from events.match.disputes import VOID
from events.times import millis
from games.game import AnyGame
from games.protocol import Seat, Words, counted, listed
from games.shapes import Json, load_effect

_HOW_IT_WAS_MOVED = {
    "timeout": "{} runs out of time, and the default move is played.",
    "autopilot": "The default move is played for {}.",
}


def seat_name(seat: Seat, is_bot: bool, player_name: str | None) -> str:
    """What the story calls a seat."""
    return f"Bot {seat}" if is_bot else player_name or f"Seat {seat}"


def seat_names(match: Match, players: Mapping[str, str]) -> list[str]:
    return [
        seat_name(seat, seat_state.is_bot, players.get(seat_state.player or ""))
        for seat, seat_state in enumerate(match.seats)
    ]


def name_players(items: list[Json], names: Mapping[str, str]) -> None:
    for each in items:
        if "player" in each:
            each["player"] = {"id": each["player"], "name": names.get(each["player"], "")}


def name_view(view: Json, players: Mapping[str, str]) -> None:
    """Puts names in the view that it is given: in its seats, its prompt and its labels."""
    name_players(view["seats"], players)
    if not (view["decision"] or view["anytime"]):
        return
    names = [
        seat_name(each["seat"], each["kind"] == "bot", each.get("player", {}).get("name"))
        for each in view["seats"]
    ]
    choices = view["anytime"]
    if decision := view["decision"]:
        decision["prompt"] = decision["prompt"].format(*names)
        choices = choices + decision["choices"]
    for choice in choices:
        if "{" in choice["label"]:
            choice["label"] = choice["label"].format(*names)


def told(event: Json, game: AnyGame, names: Sequence[str]) -> str:
    data, seat = event["data"], event["actor"]["seat"]
    who = "" if seat is None else names[seat]
    words = Words(names, game.cards)
    sentences = [
        _OPENINGS[event["type"]](event, who, game),
        *(load_effect(game, effect).text(words) for effect in data.get("effects", ())),
        f"{who} forfeits the match." if data.get("forfeited") else "",
        _result(data["result"], names) if "result" in data else "",
    ]
    return " ".join(filter(None, sentences)) or f"{who} makes a move."


def _result(result: Json, names: Sequence[str]) -> str:
    winners = [names[seat] for seat in result["winners"]]
    if result["reason"] == VOID:
        return "The match is void."
    if not winners:
        return "The match is a draw."
    return f"{listed(winners)} {'wins' if len(winners) == 1 else 'win'} the match."


def _credited(event: Json, who: str, game: AnyGame) -> str:
    seconds = round((millis(event["data"]["to"]) - millis(event["data"]["from"])) / 1000)
    return f"The service was down for {counted(seconds, 'second')}; the clocks get that time back."


def _moved(event: Json, who: str, game: AnyGame) -> str:
    return _HOW_IT_WAS_MOVED.get(event["actor"]["by"], "").format(who)


# A seat can change hands while a match waits, so those events name the seat, not its holder.
_OPENINGS: dict[str, Callable[[Json, str, AnyGame], str]] = {
    "match.created": lambda event, who, game: (
        f"A match of {game.title} is set up for {counted(len(event['data']['seats']), 'seat')}."
    ),
    "seat.joined": lambda event, who, game: f"A player takes seat {event['actor']['seat']}.",
    "seat.left": lambda event, who, game: f"A player gives up seat {event['actor']['seat']}.",
    "match.cancelled": lambda event, who, game: "The match is cancelled.",
    "match.started": lambda event, who, game: "The match begins.",
    "move.made": _moved,
    "seat.resigned": lambda event, who, game: f"{who} resigns.",
    "clock.credited": _credited,
    "match.restored": lambda event, who, game: (
        f"The match is restored from a backup of {event['data']['backup_at']}. Later moves may be "
        "lost, and players may have seen what comes next, so it now counts as practice."
    ),
    "dispute.filed": lambda event, who, game: f"{who} disputes event {event['data']['disputed']}.",
    "dispute.ruled": lambda event, who, game: (
        f"The dispute filed in event {event['data']['dispute']} is {event['data']['verdict']}."
    ),
}
