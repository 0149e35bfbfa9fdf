"""`moves?wait=` and `until=turn`."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis

from events.store.referee import turn_channel
from games import registry
from projections import views
from service.accounts import shared_cache
from service.live import long_polls
from service.live.wakeups import Flag
from tests.running import Running, wait_until
from tests.service.client import SEED, answer, at, over_the_wire, play

KEY = {"Idempotency-Key": "once"}


@pytest.fixture
def hold(hustings, monkeypatch):
    """Starts a request, and returns its future once it waits. Only a wake-up can end the wait."""
    waiting = set()

    def wait(flag, seconds):
        waiting.add(flag)
        return super(Flag, flag).wait(seconds)

    def start(request, *arguments, **more):
        before = len(waiting)
        future = pool.submit(request, *arguments, **more)
        wait_until(lambda: len(waiting) > before or future.done())
        assert not future.done(), future.result()
        return future

    monkeypatch.setattr(Flag, "wait", wait)
    monkeypatch.setattr(long_polls, "LOOK_AGAIN_SECONDS", 600)
    monkeypatch.setattr(shared_cache, "LOOK_SECONDS", 0)
    with ThreadPoolExecutor() as pool:
        yield start


def soon(future):
    """Its result, which must come well before its minute is up."""
    return future.result(30)


def move(player, view, wait=60, headers=None, body=None):
    return player.request("POST", at(view, f"moves?wait={wait}"), body or answer(view), headers)


def turn(player, view, wait=60, **query):
    return player.get(at(view), wait=wait, until="turn", **query)


def finish_turn(player, match):
    """Moves for as long as the player is asked. Returns their view after that."""
    view = player.view(match)
    while view["decision"]:
        view = player.move(view)["view"]
    return view


@pytest.fixture
def match(ada, ben):
    """Ada's first choice passes the turn to Ben."""
    return ada.start(ben, game=registry.find("cubicles"), seed=SEED, first_seat=0)


def offer(player, match):
    view = player.view(match)
    return {"move": next(c["move"] for c in view["anytime"] if c["move"]["type"] == "offer")}


@pytest.fixture
def trading(ada, ben, match):
    """Ada is asked, and either can make an offer."""
    return play(match, ada, ben, until=lambda view: view["you"] == 0 and view["anytime"])


def test_a_move_is_recorded_at_once_and_answered_at_my_next_turn(hold, ada, ben, match):
    held = hold(move, ada, match)
    assert ben.view(match)["seq"] == match["seq"] + 1
    finish_turn(ben, match)
    reply = soon(held).ok(201)
    assert reply["seq"] == ada.verified(reply["receipt"])["seq"] == match["seq"] + 1
    assert reply["view"] == ada.view(match)
    assert reply["view"]["decision"]


def test_two_clients_play_with_one_request_a_turn(hold, ada, ben, game):
    match = ada.start(ben, game=game, seed=SEED)

    def client(player):
        view = turn(player, match).ok()
        while view["status"] == "playing":
            assert view["decision"]
            if view["seq"] > 30:
                return player.act(view, "resign")
            reply = move(player, view)
            view = turn(player, match).ok() if reply.status == 409 else reply.ok(201)["view"]
        return None

    with ThreadPoolExecutor() as pool:
        list(pool.map(client, (ada, ben), timeout=50))
    assert ada.view(match)["seq"] > 31


def test_when_the_time_is_up_the_view_is_current(ada, ben, match):
    reply = move(ada, match, 0.02).ok(201)
    assert (reply["view"], reply["view"]["decision"]) == (ada.view(match), None)
    ben.act(match, "proposals", kind="pause").ok(201)
    repeat = move(ada, match, 0.02).ok(200)
    assert (repeat["receipt"], repeat["view"]) == (reply["receipt"], ada.view(match))
    assert turn(ada, match, 0.02).ok() == turn(ada, match, None).ok() == repeat["view"]


@pytest.mark.parametrize("wait", ["61", "-1", "nan", "x", "", "1&wait=2", "1&until=turn"])
def test_a_bad_wait_is_refused_before_the_move_is_recorded(api, ada, match, wait):
    assert move(ada, match, wait, KEY).wrong_fields() == {"until" if "until" in wait else "wait"}
    move(api, match, wait).problem(401, "unauthenticated")
    assert ada.view(match) == match
    move(ada, match, 0, KEY).ok(201)


def test_a_refusal_is_not_held(ada, ben, match):
    move(ben, match).problem(403, "forbidden")
    move(ada, match | {"id": "x"}).problem(404, "not-found")
    assert ada.get(at(match), wait=60, until="end").wrong_fields() == {"until"}


def test_a_retry_of_a_held_move_is_held_too_and_doubles_nothing(hold, ada, ben, trading):
    body = offer(ben, trading)
    first, retry = (hold(move, ben, trading, 60, KEY, body) for _ in range(2))
    impatient = move(ben, trading, 0, KEY, body).ok(201)
    assert impatient["seq"] == impatient["view"]["seq"] == trading["seq"] + 1
    ada.act(trading, "resign").ok(201)
    assert soon(first).ok(201) == soon(retry).ok(201)
    assert soon(retry).json["view"]["status"] == "finished"
    assert soon(retry).headers["Idempotent-Replayed"] == "true"


def test_an_offer_ends_a_wait_but_not_one_that_is_after_it(hold, ada, ben, trading):
    held = hold(turn, ben, trading)
    ada.act(trading, "moves", **offer(ada, trading)).ok(201)
    view = soon(held).ok()
    assert (view["decision"], view["seq"]) == (None, trading["seq"] + 1)
    assert turn(ben, trading).ok() == view
    held = hold(turn, ben, trading, after=view["seq"])
    seq = ada.move(ada.view(trading))["seq"]
    finish_turn(ada, trading)
    assert soon(held).ok()["seq"] >= seq


def test_a_pause_holds_a_wait_until_play_resumes(hold, ada, ben, match):
    for player in (ada, ben):
        player.act(match, "proposals", kind="pause").ok(201)
    held = hold(turn, ada, match)
    ben.act(match, "proposals", kind="resume").ok(201)
    assert soon(held).ok()["decision"]


def test_spectators_and_seats_that_are_out_wait_for_the_end(hold, api, ada, ben, cat, game):
    match = ada.start(ben, cat, game=game, seed=SEED)
    cat.act(match, "resign").ok(201)
    held = [hold(turn, each, match) for each in (api, api.sign_up(), cat)]
    ben.act(match, "resign").ok(201)
    assert [soon(each).ok()["status"] for each in held] == ["finished"] * 3
    assert turn(api, match, after=999).ok()["status"] == "finished"


def test_a_wait_can_begin_before_the_match_does(hold, ada, ben, cat):
    match, other = ada.create(ben, cat, first_seat=0), ada.create("me", "open")
    invited, cancelled = hold(turn, ben, match), hold(turn, ada, other)
    ben.join(match)
    cat.join(match)
    ada.act(other, "cancel").ok(201)
    assert soon(invited).ok()["decision"]
    assert soon(cancelled).ok()["status"] == "cancelled"


def test_a_wait_shows_no_more_than_a_view_would(hold, ada, ben, cat, match):
    turn(ada, match, as_=1).problem(403, "forbidden")
    assert turn(ada, match, as_="spectator").ok() == cat.view(match)
    private = ada.create("me", "link", "link", visibility="private")
    turn(ben, private).problem(404, "not-found")
    ben.join(private, code=private["seats"][1]["code"])
    held = hold(turn, ben, private)
    ben.act(private, "leave").ok(201)
    soon(held).problem(404, "not-found")


def test_other_seats_turns_cause_no_wake_up_and_no_view(hustings, hold, ada, ben, cat, monkeypatch):
    match = ada.start(ben, cat, game=registry.find("cubicles"), seed=SEED, first_seat=0)
    viewers, view = [], views.view
    monkeypatch.setattr(views, "view", lambda m, viewer: viewers.append(viewer) or view(m, viewer))
    with hustings.store.redis.pubsub() as heard:
        heard.subscribe(turn_channel(match["id"], ada.id), turn_channel(match["id"], None))
        assert [heard.get_message(timeout=30)["type"] for _ in range(2)] == ["subscribe"] * 2
        held = hold(move, ada, match)
        finish_turn(ben, match)
        last = cat.move(cat.view(match))
        assert json.loads(heard.get_message(timeout=30)["data"])["hash"] == last["receipt"]["hash"]
    assert soon(held).ok(201)["view"]["seq"] == last["seq"]
    assert viewers.count(0) == 1


def test_a_lost_wake_up_only_delays_the_reply(hold, ada, ben, match, monkeypatch):
    monkeypatch.setattr(long_polls, "LOOK_AGAIN_SECONDS", 0.02)
    monkeypatch.setattr(Flag, "hint", lambda *_: None)
    held = hold(move, ada, match)
    finish_turn(ben, match)
    assert soon(held).ok(201)["view"]["decision"]


@pytest.mark.parametrize("announced", [True, False])
def test_a_revoked_token_gets_its_receipt_and_nothing_newer(
    hustings, hold, ada, ben, match, announced
):
    moved = hold(move, ada, match)
    polls = [hold(turn, ada, match), hold(ada.get, at(match), after=match["seq"] + 1, wait=60)]
    if announced:
        hustings.tokens.revoke_all(ada.id)
    else:
        hustings.store.redis.delete(hustings.tokens.caller(ada.token).key, "proj:tokens")
        finish_turn(ben, match)
    reply = soon(moved).ok(201)
    assert reply["receipt"]["seq"] == reply["view"]["seq"] == match["seq"] + 1
    for poll in polls:
        soon(poll).problem(401, "unauthenticated")


def test_a_move_gets_its_receipt_if_redis_fails(hustings, hold, ada, match, monkeypatch):
    def fail(*_, **__):
        raise redis.ConnectionError

    moved, polled = hold(move, ada, match), hold(turn, ada, match)
    monkeypatch.setattr(hustings.referee.log, "read", fail)
    hustings.store.redis.publish(turn_channel(match["id"], ada.id), "")
    reply = soon(moved).ok(201)
    assert reply["receipt"]["seq"] == reply["view"]["seq"] == match["seq"] + 1
    soon(polled).problem(503, "unavailable")


def test_a_held_move_is_timed_until_it_is_recorded(hustings, hold, ada, ben, match, monkeypatch):
    timed = []
    monkeypatch.setattr(hustings.store.metrics, "observe", lambda *seen: timed.append(seen[2]))
    held = hold(move, ada, match)
    assert timed == ["make_move"]
    ben.act(match, "resign").ok(201)
    soon(held).ok(201)
    assert timed == ["make_move", "resign_match"]


@pytest.mark.thorough
def test_a_stop_answers_a_held_move(tmp_path):
    with Running(tmp_path) as service, ThreadPoolExecutor() as pool:
        ada, ben = (over_the_wire(service.url).sign_up() for _ in range(2))
        match = ada.start(ben, game=registry.find("cubicles"), seed=SEED, first_seat=0)
        held = pool.submit(move, ada, match)
        assert turn(ben, match).ok()["decision"]
        assert service.stop() == 0
        assert soon(held).ok(201)["receipt"]["seq"] == match["seq"] + 1
