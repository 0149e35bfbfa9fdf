import json
import socket

import pytest

from games import registry
from service.http.limits import StreamLease
from service.live import streams
from tests.running import Running, wait_until
from tests.service.client import SEED, at, over_the_wire, play
from tests.service.listening import events_until, listening


@pytest.fixture
def ada(wire):
    return wire.sign_up()


@pytest.fixture
def ben(wire):
    return wire.sign_up()


def test_each_viewer_is_streamed_what_it_could_read(service, wire, ada, ben, game):
    # With some deals the match would end early, and its log would then be read whole.
    match = ada.start(ben, game=game, seed=SEED)
    with (
        listening(service.url, ada, at(match, "stream")) as own,
        listening(service.url, wire, at(match, "stream")) as public,
    ):
        assert next(own) == ("update", 4, {"events": [], "view": match})
        assert next(public)[2]["view"] == wire.view(match)
        seq = play(match, ada, ben, until=lambda view: view["seq"] > 15)["seq"]
        assert events_until(own, seq) == ada.events(match, after=4)
        assert events_until(public, seq) == wire.events(match, after=4)
        said = ben.act(match, "messages", text="Line one\n\nevent: update").ok(201)
        assert next(own) == next(public) == ("talk", None, said)
    ben.get(at(match, "stream"), as_=0).problem(403, "forbidden")
    wire.get(at(ada.start(ben, visibility="private"), "stream")).problem(404, "not-found")
    assert ada.request("GET", at(match, "stream"), headers={"Last-Event-ID": "x"}).wrong_fields()


def test_a_long_backlog_comes_in_order(service, ada):
    match = ada.create("bot", "bot", "bot", game=registry.find("election-night"), seed=SEED)
    wait_until(lambda: ada.view(match)["status"] == "finished")
    whole = ada.events(match, as_="spectator")
    assert len(whole) > 200
    with listening(service.url, ada, at(match, "stream"), last=0) as stream:
        assert events_until(stream, len(whole)) == whole


@pytest.mark.thorough
def test_streams_resume_across_a_restart(tmp_path):
    with Running(tmp_path) as service:
        wire = over_the_wire(service.url)
        ada, ben = wire.sign_up(), wire.sign_up()
        match = ada.start(ben, seed=SEED)
        with listening(service.url, ada, at(match, "stream"), last=0) as stream:
            view = play(match, ada, ben, until=lambda view: view["seq"] > 7)
            events = events_until(stream, view["seq"])
            view = play(view, ada, ben, until=lambda view: view["seq"] > 11)
            service.kill()
        service.start()
        with listening(service.url, ada, at(match, "stream"), last=events[-1]["seq"]) as stream:
            view = play(view, ada, ben, until=lambda view: view["seq"] > 15)
            assert events + events_until(stream, view["seq"]) == ada.events(match)
            assert service.stop() == 0
            assert list(stream) == []


def test_my_stream_starts_with_the_inbox_and_then_replaces_a_matchs_items(service, ada, ben):
    first = ben.create("me", ada)
    inbox = wait_until(ada.inbox)
    with listening(service.url, ada, "/v1/me/stream") as whole:
        stream = (each for each in whole if each[0] in ("inbox", "match"))
        assert next(stream) == ("inbox", None, {"items": inbox, "next": None})
        ada.act(first, "leave").ok(201)
        assert next(stream)[2] == {"match": first["id"], "seq": 3, "status": "waiting", "items": []}
        second = ada.create("me", "bot", first_seat=0)
        name, _, change = next(stream)
        assert (name, change["match"], change["items"]) == ("match", second["id"], ada.inbox())
        ada.act(second, "resign").ok(201)
        assert (next(stream)[2]["status"], ada.inbox()) == ("finished", [])


def test_a_revoked_tokens_streams_close(service, ada):
    match, made = ada.create("me", "open"), ada.post("/v1/me/tokens", scope="read").ok(201)
    reader = type(ada)(ada.send, token=made["token"])
    with (
        listening(service.url, reader, at(match, "stream")) as one,
        listening(service.url, reader, "/v1/me/stream") as other,
        listening(service.url, ada, at(match, "stream")) as kept,
    ):
        assert [next(each)[0] for each in (one, other, kept)] == ["update", "inbox", "update"]
        assert ada.request("DELETE", f"/v1/me/tokens/{made['id']}").status == 204
        assert list(one) == [each for each in other if each[0] == "inbox"] == []
        ada.act(match, "cancel").ok(201)
        assert next(kept)[2]["view"]["status"] == "cancelled"


def test_a_quiet_stream_sends_comments(hustings, api, monkeypatch):
    assert max(streams.KEEP_ALIVE_SECONDS) < 10
    monkeypatch.setattr(streams, "KEEP_ALIVE_SECONDS", (0.01, 0.02))
    source = streams.InboxSource(hustings, api.sign_up().id)
    flow = streams.flow(hustings, source, None, StreamLease())
    assert [next(flow)[:2] for _ in range(4)] == [b"ev", b": ", b": ", b": "]


@pytest.mark.thorough
def test_a_reader_that_stops_reading_is_dropped_and_holds_nobody_up(tmp_path):
    settings = {"HUSTINGS_OPEN_STREAMS": "1", "HUSTINGS_WEB_WORKERS": "1"}
    with Running(tmp_path, settings) as service, socket.socket() as stalled:
        wire = over_the_wire(service.url)
        ada = wire.sign_up()
        match = ada.create("me", "open")
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect(("127.0.0.1", service.port))
        stalled.sendall(f"GET {at(match, 'stream')} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        assert stalled.recv(12) == b"HTTP/1.1 200"
        wire.get(at(match, "stream")).problem(429, "rate-limited")
        with listening(service.url, ada, at(match, "stream")) as lively:
            next(lively)
            for number in range(1, 800):
                ada.act(match, "messages", text="🎲" * 2000).ok(201)
                assert next(lively)[2]["number"] == number
        wait_until(lambda: wire.request("HEAD", at(match, "stream")).status == 200)
        assert "Traceback" not in service.log


def test_resuming_from_the_start_reads_each_event_a_bounded_number_of_times(
    hustings, api, monkeypatch
):
    ada, ben = api.sign_up(), api.sign_up()
    view = play(ada.start(ben), ada, ben, until=lambda view: view["seq"] >= 40)
    read, read_bytes = [], hustings.referee.log.read_bytes
    monkeypatch.setattr(streams, "_EVENTS_AT_ONCE", 4)
    with monkeypatch.context() as counting:
        counting.setattr(
            hustings.referee.log,
            "read_bytes",
            lambda *span: (read.append(1) or event for event in read_bytes(*span)),
        )
        sent = list(streams.MatchSource(hustings, view["id"], None, None, 1).news(set()))
    updates = [json.loads(each.partition(b"data: ")[2]) for each in sent]
    assert len(read) < 1.5 * view["seq"]
    events = [event for update in updates for event in update["events"]]
    assert events == ada.events(view, as_="spectator", after=1)
    for update in updates:
        assert update["view"] == ada.view(view, as_="spectator", at=update["events"][-1]["seq"])
