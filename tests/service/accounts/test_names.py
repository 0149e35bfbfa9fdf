"""Which names count as taken."""

import pytest

from events.problem import Problem
from events.store.checks import META, NAMES_PROTECTED

pytestmark = pytest.mark.usefixtures("short_waits")

CYRILLIC_ALICE = "\u0410lice"


def flag(region):
    return "\U0001f3f4" + "".join(chr(0xE0000 + ord(each)) for each in region) + "\U000e007f"


def refused(api, name):
    return api.post("/v1/players", name=name).problem(409, "name-taken")["detail"]


@pytest.mark.parametrize(
    ("name", "alikes"),
    [
        ("Alice", [CYRILLIC_ALICE, "\u0391lice", "AIice", "A1ice", "AL\u0406CE", "Alice\u200f"]),
        ("Alice", ["Al\U000e0100ice", "Ali\u180bce", "\U0001d400lice"]),
        ("Ben Homer", ["\u0412EN HOMER", "Ben H0mer", "ben horner"]),
        ("\u0441\u043e\u0440", ["cop", "COP"]),
        (f"Mo {flag('ustx')}", ["Mo \U0001f3f4", f"Mo {flag('usca')}"]),
    ],
)
def test_a_look_alike_is_taken_but_finds_nobody(api, name, alikes):
    api.sign_up(name)
    for alike in alikes:
        refused(api, alike)
    assert api.items("/v1/players", name=CYRILLIC_ALICE) == []


def test_names_that_a_reader_tells_apart_are_all_accepted(api):
    flags = [f"Mo {flag(region)}" for region in ("gbeng", "gbsct", "gbwls")]
    marked = ["\u05d3\u05df\u200f (1)", "\u200eSam", "\u0639\u0644\u064a\u061c"]
    for name in ["Eli", "Ell", "Team I", "Team L", "Zoe", "Zoë", "Botany 1", *flags, *marked]:
        assert api.get(f"/v1/players/{api.sign_up(name).id}").ok()["name"] == name


def test_tags_outside_a_flag_are_refused(api):
    for name in ("Mo\U000e0061", flag("gbsct")[:-1], flag("a hidden text")):
        assert api.post("/v1/players", name=name).wrong_fields() == {"name"}


def test_reserved_names_are_refused_and_the_operator_may_give_out_those_of_staff(hustings, api):
    for name in ("Bot 1", "bot  0", "B\u043et l", "Seat 2", "admin", "ADMIN", "\u0430dmin"):
        assert "reserved" in refused(api, name)
    assert hustings.accounts.register("Admin", by_operator=True)["name"] == "Admin"
    with pytest.raises(Problem, match="reserved"):
        hustings.accounts.register("Bot 1", by_operator=True)


def test_renaming_frees_the_old_name_and_protects_the_new(hustings, api, ada, ben):
    accounts = hustings.accounts
    with pytest.raises(Problem, match="taken"):
        accounts.rename(ada.id, "\u0412en")
    accounts.rename(ada.id, "ADA")
    refused(api, "\u0410da")
    accounts.rename(ada.id, "Alice")
    refused(api, CYRILLIC_ALICE)
    assert [accounts.named(name) for name in ("Ada", "Alice")] == [None, ada.id]
    api.sign_up("\u0410da")
    accounts.delete(ben.id)
    api.sign_up("Ben")


def test_whoever_loses_a_race_for_a_look_alike_keeps_nothing(hustings, api, monkeypatch):
    api.sign_up("Alice")
    kinds = ("name:*", "player:*", "token*")
    before = [set(hustings.store.redis.keys(kind)) for kind in kinds]
    monkeypatch.setattr(hustings.accounts._claims, "require_free", lambda *_, **__: None)
    refused(api, "AIice")
    assert [set(hustings.store.redis.keys(kind)) for kind in kinds] == before


def test_names_from_before_look_alikes_were_refused_stay_and_are_protected(hustings, api):
    redis, accounts, old = hustings.store.redis, hustings.accounts, []
    for name in ("Alice", CYRILLIC_ALICE, "Admin"):
        old.append(accounts.register(name, by_operator=True))
        redis.delete(*redis.keys("name:like:*"))
    assert not redis.hexists(META, NAMES_PROTECTED)
    accounts.protect_old_names()

    assert [accounts.named(each["name"]) for each in old] == [each["id"] for each in old]
    assert accounts.rename(old[2]["id"], "ADMIN") == "ADMIN"
    accounts.rename(old[0]["id"], "Alicia")
    refused(api, "\u0391lice")
