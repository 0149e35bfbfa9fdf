"""A match as a viewer sees it, and a game's catalogue. Both are unions tagged by `game`."""

from typing import get_args, get_type_hints

from events.match.seat_state import SeatState
from events.match.state import Status
from events.match.terms import SeatKind, Visibility
from games import registry
from games.edition import Rule
from games.game import AnyGame
from games.shapes import Json, effects_of, moves_of
from service.spec.games import name_of
from service.spec.json_schema import (
    Schemas,
    among,
    any_of,
    array,
    fallback,
    flag,
    hex32,
    integer,
    merged,
    nullable,
    ref,
    shape,
    sometimes,
    tag,
    tagged,
    text,
    time,
)
from workers.bots.levels import LEVELS

SEAT = integer("A seat's number, from 0.")
MATCH_ID = text("The match's id.")
RULES_VERSION = integer("The version of the game's rules and cards.", 1)
COMMITMENT = hex32("The SHA-256 of the secret seed's 32 bytes.")
CARDS_HASH = hex32("The SHA-256 of this version's cards.")
LEVEL = sometimes(among(LEVELS, "A bot's strength."))
# What `match.created` and the view have in common.
TERMS = {
    "rules_version": RULES_VERSION,
    "commitment": COMMITMENT,
    "practice": flag("Whether its creator chose the seed, or it has been restored."),
    "clock": ref("Clock"),
    "visibility": among(get_args(Visibility)),
    "tags": array(text()),
    "bot_delay_ms": integer("How long bots wait before they move."),
    "rematch_of": nullable(text("The match that this one follows.")),
    "created_by": text("The creator's id."),
}

_PARTS: Schemas = {
    "Clock": shape(
        "The time allowed.",
        move_seconds=integer("For each decision.", 1),
        reaction_seconds=integer("For each decision out of turn.", 1),
        bank_seconds=integer("Each player's spare time, for the whole match."),
        forfeit_after=nullable(integer("Timeouts in a row that forfeit a seat. Null: never.", 1)),
    ),
    "Seat": shape(
        "A seat, and whoever is in it.",
        seat=SEAT,
        kind=among(["player", *get_args(SeatKind)], "An empty seat keeps the kind asked for."),
        status=among(get_args(get_type_hints(SeatState)["status"])),
        player=sometimes(ref("Player", "Who holds it, or whom it is kept for.")),
        level=LEVEL,
        bank_ms=sometimes(integer("A player's spare time left.")),
        entropy_given=sometimes(flag("Whether its player added entropy on joining.")),
        declined=sometimes(flag("Whether the player that it is kept for has turned it down.")),
        code=sometimes(text("An empty `link` seat's one-use code, shown only to the creator.")),
    ),
    "Awaited": shape("A seat that has a decision to answer.", seat=SEAT, deadline=time()),
    "Standing": shape(
        "One seat's place.",
        seat=SEAT,
        rank=integer("1 is best, and level seats share a rank.", 1),
        score={"type": "integer"},
    ),
    "Result": shape(
        "How a match came out.",
        winners=array(SEAT, "Empty for a draw. Never a seat that resigned or forfeited."),
        standings=array(ref("Standing"), "From best to worst."),
        reason=text("The game's own word for its ending, `last-side-left`, `ruling` or `void`."),
        amended_by=sometimes(integer("The `seq` of the ruling that gave this result.", 1)),
    ),
    "Rule": shape(
        "A rule, which effects and refusals cite by its `id`.",
        id=text(),
        mark=among(get_args(get_type_hints(Rule)["mark"]), "Where it comes from."),
        text=text(),
    ),
    "Option": shape(
        "One of a game's options, described so that a client can draw a form for it.",
        name=text(),
        description=text(),
        default={"type": ["boolean", "integer"]},
        values=array({"type": ["boolean", "integer"]}, "Every value that it takes."),
    ),
    "OtherOptions": {"type": "object", "description": "The options of any game."},
    "OtherState": {"type": "object", "description": "The table of any game."},
}

_OUTLINE = {
    "id": text("The game's key, as in a match's `game`."),
    "title": text(),
    "summary": text(),
    "credit": text("Who designed it."),
    "min_seats": integer(minimum=1),
    "max_seats": integer(minimum=1),
    "versions": array(integer(minimum=1), "Every `rules_version`, oldest first."),
    "rules_version": RULES_VERSION,
    "cards_hash": CARDS_HASH,
    "options": array(ref("Option")),
}


def schemas() -> Schemas:
    games = registry.newest()
    return merged(
        _PARTS,
        {"GameOutline": shape("A game, without its rules and cards.", **_OUTLINE)},
        _across(games),
        *(_of_game(game) for game in games),
        _of_other_games([game.key for game in games]),
    )


def _across(games: list[AnyGame]) -> Schemas:
    def by(field: str, part: str, description: str) -> Json:
        members = {game.key: name_of(game, part) for game in games}
        return tagged(description, field, members, f"Other{part}")

    def of_any(part: str, description: str) -> Json:
        return any_of(description, [*(name_of(game, part) for game in games), f"Other{part}"])

    editions = registry.every_version()
    moves = [kind for game in editions for kind in moves_of(game)]
    effects = [kind for game in editions for kind in effects_of(game)]
    return {
        "View": by("game", "View", "A match as one viewer may see it."),
        "MatchSummary": by("game", "MatchSummary", "A view without the table and the choices."),
        "Game": by("id", "Game", "One version of a game, with its rules and cards."),
        "Move": of_any("Move", "A move of the match's game. Two games may share a `type`."),
        "Effect": of_any("Effect", "An effect of the match's game. Two games may share a `type`."),
        "Options": any_of(
            "The options of the match's game.", (name_of(g, "Options") for g in games)
        ),
        "OtherMove": fallback("A move", "type", moves),
        "OtherEffect": fallback("An effect", "type", effects, rule=text()),
    }


def _of_game(game: AnyGame) -> Schemas:
    prefix, key = name_of(game, ""), tag(game.key)
    return _choosing(prefix, ref(f"{prefix}Move")) | {
        f"{prefix}View": shape(f"A match of {game.title}.", game=key, **_view(prefix)),
        f"{prefix}MatchSummary": shape(
            f"A listed match of {game.title}.", game=key, **_summary(prefix)
        ),
        f"{prefix}Game": shape(game.summary, **_catalogue(prefix) | {"id": key}),
    }


def _of_other_games(keys: list[str]) -> Schemas:
    """What every game has, which is enough to play one."""
    return _choosing("Other", {"type": "object"}) | {
        "OtherView": fallback("A match of a game", "game", keys, **_view("Other")),
        "OtherMatchSummary": fallback("A match of a game", "game", keys, **_summary("Other")),
        "OtherGame": fallback("A game", "id", keys, **_catalogue("Other")),
        "OtherCard": shape(
            "A card of any game.", key=text(), name=text(), line=text(), text=text()
        ),
    }


def _catalogue(prefix: str) -> Schemas:
    return {**_OUTLINE, "rules": array(ref("Rule")), "cards": array(ref(f"{prefix}Card"))}


def _summary(prefix: str) -> Schemas:
    return {
        "id": MATCH_ID,
        "status": among(get_args(Status)),
        "seq": integer("The latest event that this takes in.", 1),
        "options": ref(f"{prefix}Options"),
        **TERMS,
        "created_at": time(),
        "started_at": nullable(time()),
        "finished_at": nullable(time("When it finished, or was cancelled.")),
        "seats": array(ref("Seat")),
        "you": nullable(integer("The viewer's seat.")),
        "waiting_for": array(ref("Awaited")),
        "result": nullable(ref("Result")),
    }


def _view(prefix: str) -> Schemas:
    return _summary(prefix) | {
        "state": nullable(ref(f"{prefix}State", "The table. Null until the match starts.")),
        "decision": nullable(ref(f"{prefix}Decision", "What the viewer has to answer.")),
        "anytime": array(ref(f"{prefix}Choice"), "Some moves to send without a `decision`."),
    }


def _choosing(prefix: str, move: Json) -> Schemas:
    return {
        f"{prefix}Choice": shape(
            "A legal move, which can be sent as it is.", label=text("The move in words."), move=move
        ),
        f"{prefix}Decision": shape(
            "A question to one seat. It keeps its `id` until it is answered or closed.",
            id=text("Opaque. Send it with the move."),
            kind=text("`turn`, or another of the game's own words."),
            prompt=text("The question in words."),
            deadline=time("When the default move is played. It includes the seat's bank."),
            complete=flag("False if there are legal moves beyond those listed."),
            choices=array(ref(f"{prefix}Choice")) | {"minItems": 1},
        ),
    }
