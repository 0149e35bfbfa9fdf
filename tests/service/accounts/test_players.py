import pytest

from tests.service.client import Client


def test_signing_up_gives_a_token_that_works_at_once(api):
    reply = api.post("/v1/players", name="  Ada ")
    ada = Client(api.send, **reply.ok(201))
    assert ada.name == "Ada"
    assert ada.get("/v1/me").ok().items() >= {"id": ada.id, "name": "Ada"}.items()
    profile = api.get(reply.headers["Location"])
    assert profile.ok()["name"] == "Ada"
    assert ada.token.encode() not in profile.body


def test_redis_holds_no_token_and_no_name_in_a_key(hustings, ada):
    redis = hustings.store.redis
    for key in redis.scan_iter():
        assert b"Ada" not in key
        values = {b"string": redis.get, b"hash": redis.hgetall}.get(redis.type(key), str)(key)
        assert ada.token not in f"{key} {values}"


@pytest.mark.parametrize("name", ["x" * 40, "李雷", "می\u200cگویم", "{0} %s <b>", "🎲" * 40])
def test_a_name_is_kept_as_given(api, name):
    player = api.sign_up(name)
    assert api.get(f"/v1/players/{player.id}").ok()["name"] == name
    assert [found["id"] for found in api.items("/v1/players", name=name)] == [player.id]


@pytest.mark.parametrize(
    "name", ["", "   ", "\u200b", "\u3164", "x" * 41, "a\nb", "a\x1b[2J", "a\u202eb", 7, None, []]
)
def test_a_bad_name_is_refused(api, name):
    assert api.post("/v1/players", name=name).wrong_fields() == {"name"}


@pytest.mark.parametrize("alike", ["Zoë Li", "ZOË LI", "Zoe\u0308 Li", "Zoë  Li", "\uff3aoë Li"])
def test_names_that_look_alike_are_one_name(api, alike):
    zoe = api.sign_up("Zoë Li")
    api.post("/v1/players", name=alike).problem(409, "name-taken")
    assert api.items("/v1/players", name=alike)[0]["id"] == zoe.id


def test_nobody_is_found_who_is_not_there(api):
    assert api.get("/v1/players", name="Nobody").ok() == {"items": [], "next": None}
    for player in ("0" * 20, "Ada", "%00"):
        api.get(f"/v1/players/{player}").problem(404, "not-found")


def test_nobody_signs_up_as_an_arbiter(api):
    assert api.post("/v1/players", name="Ada", arbiter=True).wrong_fields() == {"arbiter"}


@pytest.mark.parametrize("header", ["Bearer wrong", "Bearer", "Basic YTpi", "", "Bearer é"])
@pytest.mark.parametrize("path", ["/v1/me", "/v1/games", "/v1/matches"])
def test_a_bad_token_is_refused_even_where_none_is_needed(api, header, path):
    reply = api.request("GET", path, headers={"Authorization": header})
    reply.problem(401, "unauthenticated")
    assert reply.headers["WWW-Authenticate"] == "Bearer"


def test_every_write_but_getting_a_token_needs_a_token(app, api, ada):
    match = ada.create("me", "open")
    writes = {rule.rule for rule in app.url_map.iter_rules() if "POST" in rule.methods}
    assert len(writes) > 1
    for path in writes - {"/v1/players", "/v1/sign-in"} - {w for w in writes if "/oauth/" in w}:
        api.post(path.replace("<match_id>", match["id"])).problem(401, "unauthenticated")


@pytest.mark.parametrize("path", ["/v1/me", "/v1/me/inbox"])
def test_a_token_in_the_url_does_not_count(api, ada, path):
    api.get(path, access_token=ada.token).problem(401, "unauthenticated")
