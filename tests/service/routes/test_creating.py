import hashlib

import pytest

from tests.service.client import SEED, wanted

YEAR = 365 * 86_400
ME, OPEN = {"kind": "me"}, {"kind": "open"}


def test_only_the_game_and_the_seats_are_needed(ada, game):
    reply = ada.post("/v1/matches", **wanted("me", "open", game=game))
    view = reply.ok(201)
    day = 86_400
    expected = {
        "game": game.key,
        "rules_version": game.version,
        "status": "waiting",
        "practice": False,
        "visibility": "public",
        "tags": [],
        "clock": {
            "move_seconds": day,
            "reaction_seconds": day,
            "bank_seconds": 0,
            "forfeit_after": 3,
        },
        "created_by": ada.id,
        "you": 0,
        "waiting_for": [],
        "anytime": [],
        **dict.fromkeys(["started_at", "finished_at", "state", "decision", "result"]),
    }
    assert {name: view[name] for name in expected} == expected
    assert ada.get(reply.headers["Location"]).ok() == view


def test_every_kind_of_seat(ada, ben):
    seats = ada.create("me", "open", ben, "link", "bot", "bot:random")["seats"]
    assert [(seat["seat"], seat["kind"], seat["status"]) for seat in seats] == [
        (0, "player", "playing"),
        (1, "open", "empty"),
        (2, "invite", "empty"),
        (3, "link", "empty"),
        (4, "bot", "playing"),
        (5, "bot", "playing"),
    ]
    assert seats[0]["player"] == {"id": ada.id, "name": "Ada"}
    assert seats[2]["player"] == {"id": ben.id, "name": "Ben"}
    assert [seat["level"] for seat in seats[4:]] == ["heuristic", "random"]


def test_every_variant_starts_at_once_when_nobody_is_awaited(ada, game):
    for variant in game.variants:
        view = ada.create(*["bot"] * variant.seats, game=game, options=dict(variant.options))
        assert (view["status"], view["you"], view["decision"]) == ("playing", None, None)
        assert view["options"].items() >= variant.options.items()


def test_a_seed_fixes_the_chance_and_marks_the_match(ada, game):
    one, other = (ada.create("me", "bot", game=game, seed=seed) for seed in (SEED, SEED.upper()))
    assert one["practice"]
    assert one["commitment"] == hashlib.sha256(bytes.fromhex(SEED)).hexdigest()
    assert one["state"] == other["state"]
    assert len({ada.create("me", "bot", game=game)["commitment"] for _ in range(2)}) == 2


@pytest.mark.parametrize("seat", [0, 1])
def test_the_first_seat_can_be_chosen(ada, game, seat):
    view = ada.create("me", "bot", game=game, first_seat=seat)
    assert ada.events(view)[-1]["data"]["first_seat"] == seat


def test_the_reaction_clock_follows_the_move_clock(ada):
    clock = ada.create("me", "open", clock={"move_seconds": YEAR, "forfeit_after": None})["clock"]
    assert (clock["reaction_seconds"], clock["forfeit_after"]) == (YEAR, None)


WRONG = [
    ("game", {"game": "chess"}),
    ("game", {"game": ["chess"]}),
    ("seats", {"seats": []}),
    ("seats", {"seats": [ME]}),
    ("seats", {"seats": [OPEN] * 12}),
    ("seats", {"seats": [OPEN] * 1000}),
    ("seats", {"seats": "two"}),
    ("seats", {"seats": [ME, ME]}),
    ("seats", {"visibility": "private"}),
    ("seats.1", {"seats": [ME, None]}),
    ("seats.1", {"seats": [ME, "bot"]}),
    ("seats.1.kind", {"seats": [ME, {}]}),
    ("seats.1.kind", {"seats": [ME, {"kind": "ghost"}]}),
    ("seats.1.level", {"seats": [ME, {"kind": "bot", "level": "genius"}]}),
    ("seats.1.level", {"seats": [ME, {"kind": "open", "level": "random"}]}),
    ("seats.1.player", {"seats": [ME, {"kind": "invite"}]}),
    ("seats.1.player", {"seats": [ME, {"kind": "invite", "player": "0" * 20}]}),
    ("seats.1.colour", {"seats": [ME, {"kind": "open", "colour": "red"}]}),
    ("options", {"options": []}),
    ("options.jokers", {"options": {"jokers": True}}),
    ("visibility", {"visibility": "secret"}),
    ("clock", {"clock": 30}),
    ("clock.move_seconds", {"clock": {"move_seconds": 0}}),
    ("clock.move_seconds", {"clock": {"move_seconds": 1.5}}),
    ("clock.move_seconds", {"clock": {"move_seconds": "30"}}),
    ("clock.move_seconds", {"clock": {"move_seconds": True}}),
    ("clock.move_seconds", {"clock": {"move_seconds": YEAR + 1}}),
    ("clock.reaction_seconds", {"clock": {"reaction_seconds": 0}}),
    ("clock.bank_seconds", {"clock": {"bank_seconds": -1}}),
    ("clock.forfeit_after", {"clock": {"forfeit_after": 0}}),
    ("bot_delay_ms", {"bot_delay_ms": 10**30}),
    ("tags", {"tags": [f"t{number}" for number in range(11)]}),
    ("tags.0", {"tags": ["Cup"]}),
    ("tags.0", {"tags": ["cup\n"]}),
    ("tags.0", {"tags": ["x" * 33]}),
    ("first_seat", {"first_seat": 2}),
    ("rules_version", {"rules_version": 99}),
    ("seed", {"seed": "abc"}),
    ("colour", {"colour": "red"}),
]


@pytest.mark.parametrize(("field", "change"), WRONG, ids=[field for field, _ in WRONG])
def test_a_wrong_field_is_named_and_nothing_is_created(hustings, ada, field, change):
    assert ada.post("/v1/matches", **wanted("me", "open") | change).wrong_fields() == {field}
    hustings.projector.catch_up()
    assert ada.matches(creator=ada.id) == []


def test_all_the_wrong_fields_are_named_at_once(ada):
    assert ada.post("/v1/matches", tags=1).wrong_fields() == {"game", "seats", "tags"}


def test_an_option_takes_only_its_own_type(ada, game):
    for name in ada.create("me", "open", game=game)["options"]:
        for value in ("true", 0.5, None, []):
            body = wanted("me", "open", game=game, options={name: value})
            assert ada.post("/v1/matches", **body).wrong_fields() == {f"options.{name}"}
