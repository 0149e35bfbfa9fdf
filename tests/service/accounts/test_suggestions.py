"""Completing a player's name, and naming a device."""

import pytest

from events.store.checks import META, NAMES_PROTECTED
from service.routes.players import MOST_SUGGESTED
from tests.service.client import Client

pytestmark = pytest.mark.usefixtures("short_waits")

INDEX = "names:by-word"


def suggested(api, text):
    return [player["name"] for player in api.items("/v1/players/suggestions", name=text)]


def test_a_name_is_found_by_the_start_of_any_word_in_any_case(api):
    for name in ("Adam", "Ada Quill", "Ada", "Quill and Quill", "李雷", "Zoë"):
        api.sign_up(name)
    assert suggested(api, "ADA") == ["Ada", "Ada Quill", "Adam"]
    assert sorted(suggested(api, " qui")) == ["Ada Quill", "Quill and Quill"]
    assert suggested(api, "ada  q") == ["Ada Quill"]
    assert (suggested(api, "李"), suggested(api, "zoe\u0308")) == (["李雷"], ["Zoë"])
    for text in ("uill", "", " ", "*", "[", "+", "ada\n0", "\x00"):
        assert suggested(api, text) == []


def test_only_a_few_are_suggested(api):
    for number in range(MOST_SUGGESTED + 1):
        api.sign_up(f"Guest {number}")
    assert suggested(api, "g") == [f"Guest {number}" for number in range(MOST_SUGGESTED)]


def test_a_name_goes_when_it_is_changed_disabled_or_deleted(hustings, api):
    ada, ben = api.sign_up("Ada Quill"), api.sign_up("Ben Quill")
    hustings.accounts.rename(ada.id, "Alice Quill")
    assert (suggested(api, "a"), len(suggested(api, "q"))) == (["Alice Quill"], 2)
    hustings.accounts.disable(ben.id)
    assert suggested(api, "q") == ["Alice Quill"]
    hustings.accounts.delete(ada.id)
    assert suggested(api, "q") == suggested(api, "deleted") == []
    assert not any(ada.id.encode() in each for each in hustings.store.redis.zrange(INDEX, 0, -1))


def test_a_name_that_a_crash_left_in_the_index_finds_nobody(hustings, api, ada):
    hustings.accounts._claims.index.add({ada.id: "Zed", "0" * 20: "Zoe"})
    assert suggested(api, "z") == []


def test_the_first_start_after_an_upgrade_or_a_restore_makes_the_index(hustings, api, ada):
    hustings.store.redis.delete(INDEX)
    hustings.store.redis.hdel(META, NAMES_PROTECTED)
    assert suggested(api, "a") == []
    hustings.accounts.protect_old_names()
    assert suggested(api, "a") == ["Ada"]


def test_a_device_names_its_token(api):
    ada = Client(api.send, **api.post("/v1/players", name="Ada", device=" Laptop ").ok(201))
    assert ada.request("PUT", "/v1/me/password", {"password": "four score"}).status == 204
    api.post("/v1/sign-in", name="Ada", password="four score", device="Phone").ok(201)
    assert [token["name"] for token in ada.items("/v1/me/tokens")] == ["Laptop", "Phone"]


@pytest.mark.parametrize("device", ["", "x" * 41, "a\x1bb", 7])
def test_a_bad_device_name_is_refused_and_takes_no_player_name(api, device):
    assert api.post("/v1/players", name="Ada", device=device).wrong_fields() == {"device"}
    signing_in = api.post("/v1/sign-in", name="Ada", password="four score", device=device)
    assert signing_in.wrong_fields() == {"device"}
    api.sign_up("Ada")
