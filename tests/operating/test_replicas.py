"""Nothing is confirmed that a replica lacks."""

from contextlib import contextmanager

import pytest

from events.store import Store, replicas
from events.store.event_store import MATCHES
from events.store.outbox import Outbox
from events.store.replicas import NotReplicated
from service.app import create_app
from service.settings import Settings
from service.wiring import Hustings
from tests.faults.replicated import DATA, PASSWORD, Node
from tests.running import wait_until
from tests.service.client import answer, at, in_process, next_to_move, wanted

pytestmark = pytest.mark.thorough


class Pair:
    def __init__(self, folder):
        self.primary = Node(folder / "primary", DATA)
        self.replica = Node(folder / "replica", f"{DATA}replicaof 127.0.0.1 {self.primary.port}")
        self.url = f"redis://:{PASSWORD}@127.0.0.1:{self.primary.port}"

    def catch_up(self):
        client = self.primary.client
        wait_until(lambda: client.pipeline(False).incr("proj:n").wait(1, 500).execute()[1])

    @contextmanager
    def frozen(self):
        self.catch_up()
        self.replica.freeze()
        try:
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(replicas, "WAIT_MS", 30)
                yield
        finally:
            self.replica.thaw()
        self.catch_up()


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    pair = Pair(tmp_path_factory.mktemp("pair"))
    try:
        pair.primary.start()
        pair.replica.start()
        pair.catch_up()
        yield pair
    finally:
        pair.primary.kill()
        pair.replica.kill()


@pytest.fixture(scope="module")
def app(pair, tmp_path_factory):
    data = tmp_path_factory.mktemp("data")
    hustings = Hustings(Settings(redis_url=pair.url, data=data, rate_limits="off", replicas=1))
    yield create_app(hustings)
    hustings.close()


@pytest.fixture
def players(app):
    return in_process(app).sign_up(), in_process(app).sign_up()


def move(ada, ben):
    player, view = next_to_move(ada.start(ben), [ada, ben])
    return player, "POST", at(view, "moves"), answer(view)


def closed_decision(ada, ben):
    player, view = next_to_move(ada.start(ben), [ada, ben])
    player.act(view, "resign").ok(201)
    return player, "POST", at(view, "moves"), answer(view)


def export(ada, ben):
    ada.act(match := ada.start(ben), "resign").ok(201)
    return ada, "GET", at(match, "export"), None


def dispute(ada, ben):
    return ada, "POST", at(ada.start(ben), "disputes"), {"seq": 1, "reason": "Unfair."}


def revocation(ada, _):
    return ada, "DELETE", f"/v1/me/tokens/{ada.post('/v1/me/tokens', name='a').ok(201)['id']}", None


REQUESTS = {
    "move": move,
    "refusal": closed_decision,
    "export": export,
    "dispute": dispute,
    "revocation": revocation,
    "create": lambda ada, ben: (ada, "POST", "/v1/matches", wanted("me", ben)),
    "join": lambda ada, ben: (ben, "POST", at(ada.create("me", ben), "join"), {}),
    "proposal": lambda ada, ben: (ada, "POST", at(ada.start(ben), "proposals"), {"kind": "pause"}),
    "head": lambda ada, ben: (ada, "GET", at(ada.start(ben), "head"), None),
    "talk": lambda ada, ben: (ada, "POST", at(ada.start(ben), "messages"), {"text": "Hello."}),
    "invite code": lambda ada, _: (ada, "GET", at(ada.create("me", "link")), None),
    "token": lambda ada, _: (ada, "POST", "/v1/me/tokens", {"name": "b"}),
    "sign-up": lambda ada, _: (ada, "POST", "/v1/players", {"name": f"New {ada.id}"}),
}


@pytest.mark.parametrize("name", REQUESTS)
def test_a_request_and_its_retry_get_503_until_the_replica_has_the_write(name, pair, players):
    player, *request = REQUESTS[name](*players)
    with pair.frozen():
        for _ in range(2):
            assert "receipt" not in player.request(*request).problem(503, "unavailable")
    reply = player.request(*request)
    assert reply.status < 300 or "receipt" in reply.json


def test_a_request_with_a_key_is_done_once(pair, players):
    ada, ben = players
    request = "POST", "/v1/matches", wanted("me", ben), {"Idempotency-Key": "one"}
    with pair.frozen():
        ada.request(*request).problem(503, "unavailable")
    assert ada.request(*request).ok(201)["id"] == ada.request(*request).ok(201)["id"]


def test_health_names_the_cause_and_views_go_on(pair, players):
    ada, ben = players
    match = ada.start(ben)
    with pair.frozen():
        assert "too few replicas" in ada.get("/health").problem(503, "unavailable")["detail"]
        assert ada.view(match)["seq"] == match["seq"]
    assert ada.get("/health").status == 200


def test_subscribers_and_the_projector_are_given_only_what_is_confirmed(app, pair, players):
    hustings = app.extensions["hustings"]
    outbox, partitions = Outbox(hustings.store, "test"), hustings.store.partitions
    players[0].start(players[1])
    with pair.frozen():
        assert outbox.unread(partitions) == hustings.projections.changes(partitions) == []
    wait_until(lambda: outbox.unread(partitions) and hustings.projections.changes(partitions))


def test_an_event_that_was_read_and_then_lost_is_not_confirmed(app, pair, players):
    referee = app.extensions["hustings"].referee
    match = referee.load(players[0].start(players[1])["id"])
    assert referee.confirmed(match) is match
    pair.primary.client.xdel(MATCHES.log_key(match.id), f"{match.seq}-0")
    with pytest.raises(NotReplicated, match="lost an event"):
        referee.confirmed(match)


def test_a_full_redis_still_confirms_a_deletion(pair):
    store = Store(pair.url, replicas=1)
    store.confirmed("SET", "proj:doomed", 1)
    pair.primary.client.config_set("maxmemory", 1)
    try:
        assert store.confirmed("DEL", "proj:doomed") == 1
    finally:
        pair.primary.client.config_set("maxmemory", 0)


def test_warnings_say_where_the_setting_cannot_keep_the_promise(pair):
    def warnings(wanted):
        store = Store(pair.url, replicas=wanted)
        return store.warnings() + replicas.start_up_warnings(store.redis, wanted)

    assert warnings(1) == []
    assert ["more replicas (1)" in each for each in warnings(0)] == [True]
    assert ["fewer replicas (1)" in each for each in warnings(2)] == [True]
    pair.replica.client.config_set("appendfsync", "everysec")
    assert ["before they are on disk" in each for each in warnings(1)] == [True]
    pair.replica.client.config_set("appendfsync", "always")
