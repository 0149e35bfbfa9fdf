"""A tournament through the API, from its start to its table."""

import pytest

from events.times import stamp
from tests.tournaments.organising import TERMS


def test_a_round_robin_plays_itself_out(organise):
    cup = organise(3, format="round-robin", rated=True, clock={"move_seconds": 90})
    [(match, first, second)] = cup.tables()
    view = first.view(match)
    assert (view["tournament"], view["rated"], view["clock"]["move_seconds"]) == (cup.id, True, 90)
    assert [seat["player"]["id"] for seat in view["seats"]] == [first.id, second.id]
    ended = cup.play_out()
    assert (ended["status"], ended["round"], ended["reason"]) == (
        "finished",
        3,
        "all-rounds-played",
    )
    assert cup.points() == [6, 4, 2]
    winner = cup.players[0]
    assert ended["standings"][0]["player"] == {"id": winner.id, "name": winner.name}
    told = [each for each in cup.news(winner) if each["tournament"] == cup.id]
    assert sorted(bool(n["match"]) for n in told if n["type"] == "pairing") == [False, True, True]
    assert "Your rank is 1, with 6 points." in told[-1]["text"]
    cup.act(winner, "withdraw").problem(409, "wrong-status")


def test_a_swiss_is_cut_to_the_rounds_that_it_can_have_and_seeds_by_rating(organise, monkeypatch):
    cup = organise(4, rounds=9, start=False)
    rated = {cup.players[3].id: {TERMS["game"]: {"rating": 1600}}}
    monkeypatch.setattr(cup.hustings.ratings, "of", lambda player: rated.get(player, {}))
    started = cup.direct("start")
    assert [each["id"] for each in started["entrants"]] == [cup.players[n].id for n in (3, 0, 1, 2)]
    assert (started["rounds"], started["round"], cup.play_out()["round"]) == (3, 1, 3)
    assert cup.points() == [6, 4, 2, 0]


def test_a_no_show_gives_a_walkover_and_two_get_nothing(organise):
    cup = organise(4, rounds=2)
    match, _, second = cup.tables()[0]
    second.join(match)
    cup.wait(19)
    assert cup.outcomes() == [(None, None)] * 2
    cup.wait(1)
    assert cup.outcomes() == [("walkover", [0, 2]), ("no-show", [0, 0]), (None, None), (None, None)]


def test_a_withdrawal_loses_its_match_and_a_round_robins_later_ones(organise):
    cup = organise(4, format="round-robin")
    match, leaver, _ = cup.seat(cup.tables()[0])
    left = cup.act(leaver, "withdraw").ok(201)
    assert [each["status"] for each in left["entrants"] if each["id"] == leaver.id] == ["withdrawn"]
    assert leaver.events(match)[-1]["type"] == "seat.removed"
    cup.act(leaver, "join").problem(409, "wrong-status")
    own = [p for p in cup.play_out()["pairings"] if leaver.id in str(p["players"])]
    assert [(p["outcome"], bool(p["match"])) for p in own] == [
        ("win", True),
        *[("walkover", False)] * 2,
    ]
    assert cup.points()[cup.players.index(leaver)] == 0


def test_it_ends_when_one_entrant_is_left(organise):
    cup = organise(2, format="round-robin", rounds=4)
    cup.act(cup.players[0], "withdraw").ok(201)
    assert (cup.view()["status"], cup.view()["reason"]) == ("finished", "too-few-entrants")


@pytest.mark.parametrize(
    ("remedy", "points"),
    [({"winners": [1]}, [0, 2]), ({"winners": []}, [1, 1]), ({"remedy": "void"}, [0, 0])],
)
def test_a_ruling_corrects_a_finished_table(organise, remedy, points):
    cup = organise(2)
    [(match, _, loser)] = cup.tables()
    cup.play_out()
    assert cup.points() == [2, 0]
    cup.rule(match, loser, **{"remedy": "set_result", **remedy})
    assert (cup.points(), cup.view()["status"]) == (points, "finished")
    assert [line["points"] for line in cup.log()[-1]["data"]["standings"]] == sorted(points)[::-1]
    assert any("A ruling changes" in each["text"] for each in cup.news(loser))


def test_a_ruling_leaves_the_rounds_that_are_paired(organise):
    cup = organise(4, rounds=3)
    match, _, loser = cup.tables()[0]
    cup.play_round()
    second_round = cup.tables()
    cup.rule(match, loser, remedy="set_result", winners=[1])
    assert (cup.points(), cup.tables()) == ([0, 2, 2, 0], second_round)
    cup.play_out()


def test_a_crash_after_the_pairing_loses_no_match_and_doubles_none(organise, hustings):
    cup = organise(4, start=False)
    paired = hustings.tournament_commands.start(cup.id, cup.director.id)
    assert not any(map(hustings.referee.log.length, paired.places))
    tables = cup.tables()
    hustings.tournament_commands.update_matches(paired)
    hustings.projector.catch_up()
    listed = cup.api.matches(tournament=cup.id)
    assert sorted((m["id"], m["seq"]) for m in listed) == sorted((t[0]["id"], 1) for t in tables)


@pytest.mark.parametrize(("entrants", "status"), [(2, "playing"), (1, "cancelled")])
def test_it_starts_by_itself_if_it_has_two_entrants(organise, clock, entrants, status):
    cup = organise(entrants, start=False, starts_at=stamp(clock.now() + 5000))
    cup.wait(4)
    assert cup.view()["status"] == "waiting"
    cup.wait(1)
    assert (cup.view()["status"], len(cup.tables())) == (status, entrants - 1)


def test_a_rematch_is_no_part_of_it(organise):
    cup = organise(2)
    [(match, first, second)] = cup.tables()
    first.act(match, "cancel").problem(403, "forbidden")
    before = cup.play_out()
    rematch = first.act(match, "rematch").ok(201)
    second.join(rematch)
    first.act(rematch, "resign").ok(201)
    assert (rematch["tournament"], cup.view()) == (None, before)
