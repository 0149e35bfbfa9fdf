"""The analysis of a match: who may have it, what it costs, and that it is kept."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from events.store.retry_queue import SET_ASIDE_AFTER
from service.cli.offline import replay
from tests.forks.forking import ask_fork, finished
from tests.running import wait_until
from tests.service.client import at
from workers import analyses
from workers.bots import analysis

PENDING = {"status": "pending"}
BETTER = {"move": {"type": "pass"}, "label": "Spare {1}", "played": "Attack {1}", "cost": 0.12}
MARKED = [{"seq": 4, "seat": 0, "chances": [0.4, 0.6], "luck": [0.07, 0.0], "better": BETTER}]


@pytest.fixture
def marking(monkeypatch):
    """Stands in for the evaluator, which has its own tests. Gives the logs that it was asked of."""
    logs = []
    monkeypatch.setattr(analysis, "analyse", lambda events: logs.append([*events]) or MARKED)
    return logs


def test_a_match_and_its_fork_are_analysed_for_everyone(api, ada, ben, cat, game, hustings):
    match = finished(ada, ben, seq=5, game=game)
    fork = ask_fork(ada, match, "me", ben, at=5).ok(201)
    ben.join(fork)
    ada.act(fork, "resign").ok(201)
    for each, seqs in ((match, [4, 5, 6]), (fork, [5, 6])):
        path = at(each, "analysis")
        api.get(path).problem(404, "not-found")
        assert api.get(path, optional="true").ok() == {"status": "none", "positions": []}
        assert cat.post(path).ok(202) == ada.post(path).ok(202) == api.get(path).ok(202) == PENDING
        hustings.analyses.run_next()
        found = api.get(path).ok()
        assert [position["seq"] for position in found["positions"]] == seqs
        assert found["positions"][-1]["chances"] == [0, 1]
        assert ben.post(path).ok() == found
    assert hustings.analyses.requests.items() == set()


def test_nothing_is_said_of_a_match_in_play_or_of_one_that_is_private(api, ada, ben, cat, hustings):
    cancelled = ada.act(ada.create("me", "open"), "cancel").ok(201)["view"]
    private = finished(ada, ben, seq=5, visibility="private")
    for ask in (ada.get, ada.post):
        for match in (ada.create("me", "open"), ada.start(ben), cancelled):
            ask(at(match, "analysis")).problem(409, "wrong-status")
    assert hustings.analyses.requests.items() == set()
    ada.act(private, "analysis").ok(202)
    for path in (at(private, "analysis"), "/v1/matches/nonsense/analysis"):
        for reply in (cat.post(path), cat.get(path, optional="true"), api.get(path)):
            assert "no such match" in reply.problem(404, "not-found")["detail"]
    api.act(private, "analysis").problem(401, "unauthenticated")
    assert ada.act(private, "analysis", depth=9).wrong_fields() == {"depth"}
    assert ada.get(at(private, "analysis"), wait=61).wrong_fields() == {"wait"}


def test_labels_get_names_and_a_long_poll_ends_with_the_work(api, ada, hustings, marking):
    match = finished(ada, api.sign_up("{0} Ben"), seq=5)
    ada.act(match, "analysis").ok(202)
    assert api.get(at(match, "analysis"), wait=0.01).ok(202) == PENDING
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(api.get, at(match, "analysis"), wait=60)
        hustings.analyses.run_next()
    better = waiting.result().ok()["positions"][0]["better"]
    assert (better["label"], better["played"]) == ("Spare {0} Ben", "Attack {0} Ben")


def test_only_new_work_is_charged_and_a_batch_keeps_nobody_waiting(
    ada, ben, hustings, limited, marking
):
    matches, web = [finished(ada, ben, seq=5) for _ in range(4)], limited(daily_analyses=3)
    for match in (*matches[:3], *matches[:3]):
        ada.through(web).act(match, "analysis").ok(202)
    refusal = ada.through(web).act(matches[3], "analysis").problem(429, "rate-limited")
    assert "3 matches analysed" in refusal["detail"]
    ben.through(web).act(matches[3], "analysis").ok(202)
    for _ in range(2):
        hustings.analyses.run_next()
    assert {log[0]["match"] for log in marking} == {matches[0]["id"], matches[3]["id"]}
    ada.through(web).act(matches[0], "analysis").ok()


def test_a_lease_lasts_as_long_as_its_worker(ada, ben, hustings, clock, monkeypatch):
    match, requests = finished(ada, ben, seq=5), hustings.analyses.requests

    def work_long_and_die(events):
        assert requests.due() == []
        clock.ms += 2 * analyses.LEASE_MS
        wait_until(lambda: requests.due() == [])
        raise SystemExit

    monkeypatch.setattr(analyses, "_RENEW_SECONDS", 0.01)
    monkeypatch.setattr(analysis, "analyse", work_long_and_die)
    ada.act(match, "analysis").ok(202)
    with pytest.raises(SystemExit):
        hustings.analyses.run_next()
    ada.act(match, "analysis").ok(202)
    assert requests.due() == []
    clock.ms += analyses.LEASE_MS
    assert requests.due() == [match["id"]]


def test_an_analysis_that_keeps_failing_is_dropped(ada, ben, hustings, clock, monkeypatch):
    match = finished(ada, ben, seq=5)
    monkeypatch.setattr(analysis, "analyse", lambda events: 1 / 0)
    ada.act(match, "analysis").ok(202)
    for _ in range(SET_ASIDE_AFTER):
        ada.get(at(match, "analysis")).ok(202)
        clock.ms += 60_000
        hustings.analyses.run_next()
    ada.get(at(match, "analysis")).problem(404, "not-found")
    ada.act(match, "analysis").ok(202)


def test_what_a_restore_leaves_of_a_lost_ending_is_never_served(ada, ben, hustings, marking):
    match = ada.start(ben)
    lost = {"finished_at": 1, "positions": []}
    hustings.side_streams.add(match["id"], "analysis", lost, "1", most=1)
    hustings.analyses.request(match["id"])
    hustings.analyses.run_next()
    assert marking == []
    ada.act(match, "resign").ok(201)
    ada.act(match, "analysis").ok(202)
    hustings.analyses.run_next()
    assert len(ada.get(at(match, "analysis")).ok()["positions"]) == 1


def test_the_command_prints_chances_luck_and_better_moves(ada, ben, marking):
    file = ada.get(at(finished(ada, ben, seq=5), "export")).body
    said = CliRunner().invoke(replay, ["-", "--analyse"], input=file).output
    assert "Chances: Ada 40%, Ben 60%\n" in said
    assert "Luck, in points: Ada +7\n" in said
    assert said.endswith('4  Ada gave up 12 points with "Attack Ben". Better: "Spare Ben".\n')


def test_the_command_analyses_no_forged_or_cancelled_match(ada, ben, marking):
    forged = ada.get(at(finished(ada, ben, seq=5), "export")).body.replace(b'"seq":6', b'"seq":7')
    cancelled = ada.act(ada.create("me", "open"), "cancel").ok(201)["view"]
    for file, status, words in (
        (forged, 1, "NOT SOUND"),
        (ada.get(at(cancelled, "export")).body, 0, "only a finished one"),
    ):
        done = CliRunner().invoke(replay, ["-", "--analyse"], input=file)
        assert (done.exit_code, words in done.output, marking) == (status, True, [])
