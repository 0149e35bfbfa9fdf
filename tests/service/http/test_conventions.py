import re

import pytest
import requests

from events.operations.liveness import PARTS
from service.settings import Settings
from service.wiring import Hustings
from tests.running import PATIENCE
from tests.service.client import app_of, at, in_process, wanted

LARGEST = 64 * 1024
ORIGIN = {"Origin": "https://example.org"}


def sign_up(api, body, **headers):
    return api.request("POST", "/v1/players", body, headers)


@pytest.mark.parametrize(
    "body",
    [b"{", b"name=Ada", b"{'name': 'A'}", b'{"name": "\xff"}', b'{"name": "\\ud800"}', b"NaN"],
)
def test_what_is_not_json_is_malformed(api, body):
    sign_up(api, body).problem(400, "malformed")


@pytest.mark.parametrize("body", [b"[]", b"null", b'"Ada"', b"7"])
def test_a_body_is_an_object(api, body):
    assert sign_up(api, body).wrong_fields() == {"body"}


def test_json_is_read_whatever_curl_calls_it(api):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert sign_up(api, b'{"name": "Ada"}', **form).ok(201)["name"] == "Ada"


@pytest.mark.parametrize(("depth", "status"), [(32, 422), (33, 400), (30_000, 400)])
def test_nesting_stops_at_32(api, depth, status):
    body = b'{"x": [], "name": %s}' % (b"[" * (depth - 1) + b"]" * (depth - 1))
    sign_up(api, body).problem(status, "malformed" if status == 400 else "invalid")


def test_a_body_stops_at_64_kb(api):
    sign_up(api, b'{"name": "Ada"}'.ljust(LARGEST)).ok(201)
    for size in (LARGEST + 1, 4 * LARGEST):
        sign_up(api, b'{"name": "Ben"}'.ljust(size)).problem(413, "too-large")


def test_so_does_a_body_of_unknown_length(service):
    chunks = iter([b'{"name": "Chunky"}', b" " * LARGEST])
    reply = requests.post(f"{service.url}/v1/players", data=chunks, timeout=PATIENCE)
    assert (reply.status_code, reply.json()["code"]) == (413, "too-large")


@pytest.mark.parametrize("field", ["_schema", "", "é", "a.b", "json"])
def test_an_unknown_field_is_refused_whatever_it_is_called(api, field):
    assert len(sign_up(api, {"name": "Ada", field: 1}).wrong_fields()) == 1


def test_a_wrong_route_or_method_is_a_problem_too(api):
    api.get("/v1/nothing").problem(404, "not-found")
    reply = api.request("DELETE", "/v1/games")
    reply.problem(405, "method-not-allowed")
    assert "GET" in reply.headers["Allow"]


@pytest.mark.parametrize("path", ["/v1/games", "/v1/me", "/v1/nothing"])
def test_any_page_may_read_any_reply_and_its_time(api, path):
    headers = api.request("GET", path, headers=ORIGIN).headers
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z", headers["Server-Time"])
    assert headers["Access-Control-Allow-Origin"] == "*"
    assert "Server-Time" in headers["Access-Control-Expose-Headers"]


def test_any_page_may_send_a_token(api):
    asked = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization, content-type",
    }
    reply = api.request("OPTIONS", "/v1/matches", headers=ORIGIN | asked)
    assert reply.status == 200
    assert "authorization" in reply.headers["Access-Control-Allow-Headers"]
    assert "POST" in reply.headers["Access-Control-Allow-Methods"]


def test_the_whole_service_is_healthy(wire):
    assert wire.get("/health").ok() == {"status": "ok", "warnings": []}


def test_health_names_the_missing_parts_and_a_redis_that_could_lose_moves(api):
    health = api.get("/health").ok()
    assert (health["status"], health["down"]) == ("degraded", list(PARTS))
    assert "append" in " ".join(health["warnings"])


def test_without_redis_a_client_is_told_to_try_again(tmp_path):
    hustings = Hustings(Settings(redis_url=f"unix://{tmp_path}/gone", data=tmp_path))
    hustings.close()
    api = in_process(app_of(hustings))
    assert api.get("/health").problem(503, "unavailable")["down"] == ["redis"]
    for reply in (api.post("/v1/players", name="Ada"), api.get("/v1/matches")):
        reply.problem(503, "unavailable")
        assert int(reply.headers["Retry-After"]) > 0


def test_a_repeated_parameter_is_refused_and_never_dropped(api, ada, ben):
    match = ada.start(ben)
    for path, name in [
        (f"/v1/matches?player={ada.id}&player={ben.id}", "player"),
        (f"/v1/matches/{match['id']}?at=1&at=2", "at"),
        (f"/v1/matches/{match['id']}/events?after=1&limit=5&limit=5", "limit"),
    ]:
        assert api.request("GET", path).wrong_fields() == {name}


def test_a_view_and_a_game_are_revalidated_by_their_tags(ada, ben):
    match = ada.start(ben)
    tags = {path: ada.get(path).headers["ETag"] for path in (at(match), "/v1/games/cubicles")}

    def statuses(client):
        return [
            client.request("GET", p, headers={"If-None-Match": t}).status for p, t in tags.items()
        ]

    assert (statuses(ada), statuses(ben)) == ([304, 304], [200, 304])
    ben.act(match, "resign").ok(201)
    assert statuses(ada) == [200, 304]


def test_a_large_reply_is_gzipped_for_those_who_accept_it(wire):
    def encoding(path, accepted):
        reply = wire.request("GET", path, headers={"Accept-Encoding": accepted})
        return reply.ok() and reply.headers.get("Content-Encoding")

    assert encoding("/v1/games/cubicles", "br, gzip") == "gzip"
    assert encoding("/v1/games/cubicles", "gzip;q=0") is encoding("/v1/keys", "gzip") is None


@pytest.mark.parametrize(
    ("change", "meant"),
    [
        ({"game": "Cubicle"}, "cubicles"),
        ({"visibilty": "public"}, "visibility"),
        ({"clock": {"move_second": 5}}, "move_seconds"),
        ({"game": "cubicles", "options": {"autcion": True}}, "auction"),
    ],
)
def test_a_misspelling_suggests_the_right_word(ada, change, meant):
    refused = ada.post("/v1/matches", **wanted("me", "bot") | change).problem(422, "invalid")
    assert f"Did you mean `{meant}`?" in refused["detail"]
    assert "`status`" in ada.get("/v1/matches", statsu="playing").problem(422, "invalid")["detail"]
