"""The manual's complaints: a server that really cheats is caught, and an honest one is cleared."""

import pytest

from events.match.chance import SeededChance
from games import registry
from games.campaign_secrets import play as campaign_secrets
from tests.archive.past import finished
from tests.auditing.operator import run, verify
from tests.service.client import SEED, play

either = pytest.mark.parametrize("honest", [True, False], ids=["honest", "dishonest"])


def assert_verdict(done, honest, why):
    assert done.exit_code == (0 if honest else 1), done.output
    assert (why in done.output) != honest


@either
def test_the_dice_were_loaded(server, monkeypatch, honest):
    below = SeededChance.below
    with monkeypatch.context() as cheating:
        if not honest:
            cheating.setattr(SeededChance, "below", lambda self, bound: below(self, bound) // 2)
        match = finished(server.ada, server.ben, game=registry.find("election-night"))
        log = server.download(match, "export", "log")
    assert_verdict(verify(log), honest, "NOT SOUND at seq 4")


@either
def test_a_rule_was_broken_out_of_sight(server, monkeypatch, honest):
    draw = campaign_secrets.draw

    def with_a_peek(table, seat, count, rule):
        """Shows Ben the top of the pile, which Ada's view never says."""
        draw(table, seat, count, rule)
        table.emit(campaign_secrets.CardsSeen(1, tuple(table.state.pile[:1]), rule=rule))

    with monkeypatch.context() as cheating:
        if not honest:
            cheating.setattr(campaign_secrets, "draw", with_a_peek)
        terms = {"game": registry.find("campaign-secrets"), "seed": SEED}
        log = server.download(finished(server.ada, server.ben, 12, **terms), "export", "log")
    assert_verdict(verify(log), honest, "NOT SOUND")


@either
def test_my_move_was_rewritten(server, honest):
    ada, ben = server.ada, server.ben
    view = play(ada.start(ben, first_seat=0), ada, ben, until=lambda view: view["you"] == 0)
    before = server.copy()
    receipt = server.save("receipt", ada.move(view))
    if not honest:
        server.put_back(before)
        ada.move(view, view["decision"]["choices"][-1]["move"])
    ben.act(view, "resign").ok(201)

    log = server.download(view, "export", "log")
    assert verify(log).exit_code == 0
    assert_verdict(verify(log, "--receipt", receipt), honest, "The server signed a receipt with")


@either
def test_my_match_was_deleted_after_it_ended(server, honest):
    match = server.ada.start(server.ben)
    receipt = server.save("receipt", server.ben.act(match, "resign").ok(201))
    server.settle()
    if not honest:
        server.delete(match)
    assert_verdict(server.mirror(), honest, f"Match {match['id']}: the server no longer has it")
    done = verify("mirror", "--receipt", receipt, "--complete")
    assert_verdict(done, honest, "It has ended: it is entry 0 of mirror/ledger")


def test_a_match_that_was_deleted_in_play_is_shown_to_have_existed_and_not_to_have_ended(server):
    match = server.ada.start(server.ben)
    receipt = server.download(match, "head", "receipt")
    server.delete(match)
    server.redis.delete(*server.redis.keys("feed:*"))
    assert server.mirror().exit_code == 0

    alone = verify("--receipt", receipt)
    assert (alone.exit_code, "signed that it had reached event 4" in alone.output) == (0, True)
    done = verify("mirror", "--receipt", receipt, "--complete")
    assert (done.exit_code, "does not admit that it has ended" in done.output) == (1, True)


@either
def test_we_were_shown_two_histories(server, honest):
    match = server.ada.start(server.ben)
    before = server.copy()
    server.ben.act(match, "resign").ok(201)
    first = [server.download(match, part, f"first-{part}") for part in ("export", "proof", "head")]
    if honest:
        server.ben.act(match, "disputes", seq=4, reason="Later").ok(201)
    else:
        server.put_back(before)
        server.ada.act(match, "resign").ok(201)
    second = [server.download(match, part, part) for part in ("export", "proof", "head")]

    why = "The server has signed two histories"
    assert [run("verify", log).exit_code for log in (first[0], second[0])] == [0, 0]
    assert_verdict(verify(first[0], second[0]), honest, why)
    assert_verdict(verify(second[0], first[0]), honest, why)
    assert_verdict(verify("--proof", first[1], "--proof", second[1]), honest, why)
    assert_verdict(verify(first[2], second[2]), honest, why)
    assert_verdict(verify(second[0], "--proof", first[1]), honest, "The ledger has another event")
