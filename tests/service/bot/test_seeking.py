"""`hustings bot --seek` and `--tournament`, against a real service."""

import pytest

from tests.running import ONE_OF_EACH, PATIENCE, Running, hustings, wait_until
from tests.service.client import over_the_wire

pytestmark = pytest.mark.thorough

TERMS = {"game": "cubicles", "clock": {"move_seconds": 300}, "rated": True}
SEEKING = ("--seek", "cubicles", "--clock", "move_seconds=300", "--rated", "--matches", 2)


def test_it_seeks_through_a_lapse_and_restarts_and_then_exits(tmp_path, start_bot):
    (tmp_path / "service").mkdir()
    with Running(tmp_path / "service", ONE_OF_EACH) as service:
        ada = over_the_wire(service.url).sign_up()
        bot = start_bot(service.url, "choose", *SEEKING)

        def open_seek():
            [seek] = wait_until(lambda: ada.items("/v1/seeks"))
            return seek["id"]

        def meet():
            match = {"id": ada.post("/v1/seeks", **TERMS).ok(201)["match"]}
            bot.wait_for(f"{match['id']} cubicles: joined")
            return match

        def lose(match):
            ada.join(match)
            ada.act(match, "resign").ok(201)

        first = open_seek()
        ada.act(lapsing := meet(), "leave").ok(201)
        assert service.run("match", "cancel", lapsing["id"]).returncode == 0
        assert open_seek() == first
        lose(meet())

        second = open_seek()
        wait_until(lambda: second in (bot.data / "bots" / bot.id / "seeking.json").read_text())
        bot.kill()
        service.kill()
        service.start()
        bot.start()
        assert open_seek() == second != first

        assert bot.stop() == 0
        assert ada.items("/v1/seeks") == []
        bot.start()
        assert open_seek() != second
        lose(meet())
        assert bot.process.wait(PATIENCE) == 0
        assert ada.items("/v1/seeks") == []


def test_it_plays_a_tournament_through_a_restart_and_then_exits(service, wire, start_bot):
    director = wire.sign_up()
    terms = {"name": "Two bots", "game": "cubicles", "format": "round-robin"}
    tournament = director.post("/v1/tournaments", **terms).ok(201)["id"]
    path, entering = f"/v1/tournaments/{tournament}", ("--tournament", tournament)
    bots = [
        start_bot(service.url, "choose", *entering, "--name", f"{n} {tournament}") for n in "AB"
    ]
    for bot in bots:
        bot.wait_for("entered")
    bots[0].kill()
    assert director.post(f"{path}/start").status < 300
    bots[1].wait_for("joined")
    bots[0].start()
    for bot in bots:
        assert bot.process.wait(PATIENCE) == 0, bot.log
        assert f"Tournament {tournament}: finished, rank " in bot.output
    assert sum(each["points"] for each in wire.get(path).ok()["standings"]) == 2
    late = bots[0].run("bot", "mine:choose", "--server", service.url, *entering)
    assert (late.returncode, "Cannot enter the tournament" in late.stderr) == (1, True)


def test_it_says_what_is_wrong_with_its_terms(service, start_bot, tmp_path):
    for flags, status, said in (
        (("--seek", "cubicles", "--seats", 99), 1, "Cannot seek. seats:"),
        (("--rated",), 2, "--rated needs --seek."),
        (("--tournament", "0" * 26), 1, "Cannot read the tournament"),
    ):
        done = hustings(
            "bot", "mine:choose", "--server", service.url, "--data", "data", *flags, cwd=tmp_path
        )
        assert (done.returncode, said in done.stderr) == (status, True), done.stderr
