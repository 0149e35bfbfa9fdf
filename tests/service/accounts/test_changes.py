"""PATCH /v1/me, and what a profile shows."""

import pytest

from service.wiring import Hustings
from tests.service.client import app_of, in_process


def change(player, **body):
    return player.request("PATCH", "/v1/me", body)


def test_a_new_name_shows_at_once_in_every_process(hustings, api, ada, ben):
    match, other = ada.start(ben), Hustings(hustings.settings)
    try:
        elsewhere = in_process(app_of(other))
        assert elsewhere.view(match)["seats"][0]["player"]["name"] == "Ada"
        assert change(ada, name=" Countess ").ok()["name"] == "Countess"
        assert elsewhere.view(match)["seats"][0]["player"]["name"] == "Countess"
    finally:
        other.close()
    assert api.items("/v1/players", name="countess")[0]["id"] == ada.id
    assert api.sign_up("Ada").id != ada.id


def test_a_refused_change_changes_nothing(ada, ben):
    before = ada.get("/v1/me").ok()
    change(ada, name="BEN", bot=True).problem(409, "name-taken")
    assert change(ada).ok() == before


@pytest.mark.parametrize(
    "body", [{"name": " "}, {"name": None}, {"bot": 1}, {"invitations": "all"}, {"arbiter": True}]
)
def test_a_bad_change_is_refused(ada, body):
    assert change(ada, **body).wrong_fields() == set(body)


def test_others_see_that_an_account_is_a_bot_but_not_its_preferences(api, ada):
    assert change(ada, bot=True, invitations="nobody").ok()["invitations"] == "nobody"
    seen = api.get(f"/v1/players/{ada.id}").ok()
    assert (seen["bot"], seen["arbiter"], seen["ratings"]) == (True, False, {})
    assert "invitations" not in seen


def test_a_record_shows_apart_the_matches_against_bots(hustings, ada, ben):
    for rival, terms in (("bot", {}), ("bot", {"seed": "5e" * 32}), (ben, {})):
        match = ada.start(rival, **terms)
        ada.act(match, "resign").ok(201)
    hustings.projector.catch_up()
    record = ada.get("/v1/me").ok()["record"][match["game"]]
    assert [each["lost"] for each in (record, record["against_bots"], record["practice"])] == [
        2,
        1,
        1,
    ]
