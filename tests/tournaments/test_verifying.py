"""`hustings verify` on a tournament, honest or forged by a server that holds the signing key."""

import json
import shutil

import pytest

from events.event import NO_HASH, hash_of
from events.proof import tournament_export
from tests.tournaments.organising import verify


@pytest.fixture
def cup(organise):
    cup = organise(5, rounds=2)
    cup.play_out()
    return cup


def forge(cup, folder, change):
    """Saves the log as changed, with its chain made again and its head signed."""
    events, previous, keyring = cup.log(), NO_HASH, cup.hustings.keyring
    change(events)
    for seq, event in enumerate(events, 1):
        event |= {"seq": seq, "prev": previous}
        event["hash"] = previous = hash_of(event)
    lines = tournament_export.lines(events, {}, keyring.current, keyring.public())
    (folder / "tournament.jsonl").write_bytes(b"".join(lines))
    return verify(folder)


def last(events, type_):
    return [event for event in events if event["type"] == type_][-1]


def data(events, type_):
    return last(events, type_)["data"]


def swap_opponents(events):
    one, other, _ = (each["players"] for each in data(events, "round.paired")["pairings"])
    one[1], other[1] = other[1], one[1]


def turn_the_last_result_round(events):
    data(events, "result.recorded")["points"].reverse()
    events.pop()


FORGERIES = {
    "`data.pairings.0.players.1`": swap_opponents,
    "`data.pairings.0.players.0`": lambda e: data(e, "round.paired")["pairings"][0][
        "players"
    ].reverse(),
    "`data.standings.0.points`": lambda e: data(e, "tournament.finished")["standings"][0].update(
        points=9
    ),
    "`data.standings.0.": lambda e: data(e, "tournament.finished")["standings"].reverse(),
    "`data.rounds`": lambda e: data(e, "tournament.started").update(rounds=1),
    "was not due for it": lambda e: e.remove(last(e, "result.recorded")),
    "would have refused it": lambda e: e.append(dict(last(e, "entrant.joined"))),
    "but its log gives `win`": turn_the_last_result_round,
    "is swapped": lambda e: data(e, "result.recorded").update(hash="0" * 64),
    "has other terms: its `clock.move_seconds`": lambda e: e[0]["data"]["clock"].update(
        move_seconds=1
    ),
    "cannot have the tournament's terms": lambda e: e[0]["data"]["options"].update(colour=1),
    "malformed": lambda e: data(e, "result.recorded").update(points=None),
}


def test_each_forgery_is_named(cup, tmp_path):
    assert forge(cup, cup.save(tmp_path), lambda _: None)[0] == 0
    for complaint, change in FORGERIES.items():
        status, printed = forge(cup, tmp_path, change)
        assert (status, complaint in printed) == (1, True), (complaint, printed)


def test_files_a_folder_and_a_zip_give_the_table(cup, tmp_path):
    folder, standings = cup.save(tmp_path / "cup"), cup.view()["standings"]
    (keys := tmp_path / "keys.json").write_bytes(cup.api.get("/v1/keys").body)
    for given in (list(folder.iterdir()), [folder], [shutil.make_archive(folder, "zip", folder)]):
        status, printed = verify(*given, "--keys", keys)
        assert (status, f"   1       4  {cup.players[0].name}" in printed) == (0, True), printed
    assert json.loads(verify(folder, "--json")[1].splitlines()[-1])["standings"] == standings


def test_a_match_that_is_missing_swapped_or_edited_is_named(cup, tmp_path):
    one, other = (tmp_path / f"{each['match']}.jsonl" for each in cup.view()["pairings"][:2])
    for spoil, complaint in (
        (one.unlink, "is missing."),
        (lambda: shutil.copy(other, one), "is missing."),
        (lambda: one.write_text(one.read_text().replace("resigned", "left")), "has no sound log."),
    ):
        cup.save(tmp_path)
        spoil()
        status, printed = verify(tmp_path)
        [line] = [each for each in printed.splitlines() if complaint in each]
        assert (status, f"Match {one.stem}, of round 1" in line) == (1, True)


def test_files_from_before_and_after_a_ruling_do_not_pass_together(organise, tmp_path):
    cup = organise(2)
    [(match, _, loser)] = cup.tables()
    cup.play_out()
    old = cup.save(tmp_path / "old")
    cup.rule(match, loser, remedy="void")
    new, log = cup.save(tmp_path / "new"), f"{match['id']}.jsonl"
    status, printed = verify(old / "tournament.jsonl", new / log)
    assert (status, f"lacks a later ruling in match {match['id']}" in printed) == (2, True)
    assert verify(new / "tournament.jsonl", old / log)[0] == 1
    assert forge(cup, new, list.pop)[0] == 1


def test_two_histories_of_a_tournament_contradict_each_other(cup, tmp_path):
    honest, forged = cup.save(tmp_path / "honest"), cup.save(tmp_path / "forged")
    status, printed = forge(cup, forged, lambda events: events[0]["data"].update(name="\x1b[2J"))
    assert (status, "\x1b" in printed) == (0, False)
    status, printed = verify(honest, forged)
    assert (status, "two histories" in printed) == (1, True)


def test_a_removal_that_the_tournament_does_not_have_is_named(organise, tmp_path):
    cup = organise(2)
    cup.direct("remove", player=cup.players[1].id)

    def hide(events):
        events.remove(last(events, "entrant.left"))
        events.remove(last(events, "matches.updated"))

    status, printed = forge(cup, cup.save(tmp_path), hide)
    assert (status, "gives no cause" in printed) == (1, True), printed
