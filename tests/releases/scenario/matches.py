"""Matches in every status, with each kind of event and all that is stored beside a log."""

from datetime import UTC, datetime, timedelta

from events.store.ledger.ledger import SEGMENT
from games import registry
from tests.releases.scenario.stage import CLOCK
from tests.running import wait_until
from tests.service.client import answer, at, play, wanted
from tests.signing import Signer


def play_every_status(stage):
    ada, ben = stage.ada, stage.ben
    for game in registry.newest():
        stage.keep(f"{game.key} waiting", ada.create("me", ben, game=game, tags=["kept"]))
        cancelled = stage.keep(f"{game.key} cancelled", ada.create("me", "open", "open", game=game))
        ben.join(cancelled)
        ben.act(cancelled, "leave").ok(201)
        ada.act(cancelled, "cancel").ok(201)
        finished = play(stage.start(f"{game.key} finished", game=game, rated=True), ada, ben)
        stage.receipts.append(ada.get(at(finished, "head")).ok())
        playing = stage.start(f"{game.key} playing", "bot", game=game)
        playing = play(playing, ada, ben, None, until=lambda view: view["seq"] > 15)
        assert playing["status"] == "playing"
        stage.wait_for_a_person(playing)
        for match in (finished, playing):
            ada.act(match, "messages", text="Good luck ♠ <b>&</b>").ok(201)
            ben.act(match, "messages", text="And to you.").ok(201)


def dispute(stage):
    rulings = {
        "campaign-secrets playing": {},
        "campaign-secrets finished": {},
        "election-night finished": {"verdict": "rejected"},
        "cubicles finished": {"verdict": "upheld", "remedy": "set_result", "winners": [0, 1]},
    }
    for name, ruling in rulings.items():
        stage.rule(stage.match(name), **ruling)
        stage.arbiter.get(at(stage.match(name), "audit/4"), as_="referee").ok()


def analyse_and_fork(stage):
    ada, ben = stage.ada, stage.ben
    parent = play(stage.start("analysed"), ada, ben, until=lambda view: view["seq"] > 8)
    ben.act(parent, "resign").ok(201)
    _analyse(parent, ada)
    for name in ("fork", "finished fork"):
        fork = ada.act(parent, "forks", at=6, seats=wanted("me", ben)["seats"]).ok(201)
        ben.join(stage.keep(name, fork))
    ada.act(fork, "resign").ok(201)


def fill_a_ledger_segment(stage):
    """Only a full segment is archived."""
    host = stage.visitor.sign_up("Hal")
    for _ in range(SEGMENT - len(stage.visitor.get("/v1/ledger", limit=500).ok()["items"])):
        host.act(host.create("me", "open", visibility="unlisted"), "cancel").ok(201)
    wait_until(lambda: stage.visitor.get("/v1/ledger", from_=SEGMENT - 1).ok()["items"])


def bring_one_back(stage):
    """Leaves a match both in the archive and, with more talk, in Redis."""
    match = stage.match("finished fork")
    for text in ("Taken back.", "Once more?"):
        stage.ben.act(match, "messages", text=text).ok(201)
    assert stage.ben.request("DELETE", at(match, "messages/1")).status == 204


def end_in_other_ways(stage):
    ada, ben, cat = stage.ada, stage.ben, stage.cat
    private = stage.start("private", visibility="private")
    mover, view = stage.wait_for_a_person(private)
    illegal = answer(view, {"type": "discard", "card": "no-such-card"})
    refused = mover.act(private, "moves", **illegal).problem(422, "illegal-move")
    stage.receipts.append(refused["receipt"])
    ben.act(private, "resign").ok(201)
    _analyse(private, ada)
    stage.keep("rematch", ada.act(private, "rematch").ok(201))

    clock = {"move_seconds": 1, "reaction_seconds": 1, "forfeit_after": 1}
    timeout = stage.keep("timeout", cat.create("me", "bot", clock=clock))
    wait_until(lambda: cat.view(timeout)["status"] == "finished")

    abandoned = stage.start("abandoned")
    _propose(abandoned, "pause", ada, ben)
    _propose(abandoned, "resume", ben)
    _propose(abandoned, "abandon", ada, ben)

    stage.command("match", "cancel", stage.start("cancelled in play")["id"])


def leave_open(stage):
    ada, ben = stage.ada, stage.ben
    link = stage.keep("link", ada.create("me", "link", visibility="unlisted"))
    stage.link_code = link["seats"][1]["code"]
    stage.start("first rules", rules_version=1)
    _propose(stage.start("paused"), "pause", ada, ben)
    _propose(stage.start("proposed"), "abandon", ada)

    join_by = datetime.now(UTC) + timedelta(seconds=CLOCK["move_seconds"])
    body = wanted("me", ben, join_by=join_by.isoformat())
    stage.keep(
        "join by", ada.request("POST", "/v1/matches", body, {"Idempotency-Key": "a"}).ok(201)
    )

    signed, signer = stage.keep("signed", ada.create(ben, "me", first_seat=0)), Signer("Ben")
    joined = ben.join(signed, signing_key=signer.jwk)
    moved = ben.act(signed, "moves", **signer.answer(joined["view"])).ok(201)
    stage.receipts += [joined["receipt"], moved["receipt"]]


def _analyse(match, player):
    assert player.act(match, "analysis").status in (200, 202)
    wait_until(lambda: player.get(at(match, "analysis"), wait=5).status == 200, "the analysis")


def _propose(match, kind, *players):
    for player in players:
        player.act(match, "proposals", kind=kind).ok(201)
