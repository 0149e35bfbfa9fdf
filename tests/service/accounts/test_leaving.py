"""A deleted or disabled account leaves nobody waiting, whatever fails on the way."""

from dataclasses import replace

import pytest
import redis

from events.match.removals import DELETED_BY_OWNER
from events.operations.migration import OUTDATED_LISTS
from events.store.side_streams import SideStreams
from service.accounts import clean_ups
from tests.service.client import at, wanted
from workers.clean_up_queue import LEASE_MS

pytestmark = pytest.mark.usefixtures("short_waits")


def work(hustings):
    while hustings.clean_ups.queue.retries.due():
        hustings.clean_ups.run_due()


def delete(player, **body):
    return player.request("DELETE", "/v1/me", body or None)


@pytest.mark.parametrize("how", ["deleted", "disabled"])
def test_nothing_is_left_to_walk_into_or_to_wait_for(hustings, api, ada, ben, cat, how):
    past = ada.start(ben)
    ben.act(past, "resign").ok(201)
    doomed = [ada.create("open", "link"), ada.create("me", ben), ben.create("me", ada, "open")]
    doomed.append(ben.act(past, "rematch").ok(201))
    ada.act(doomed[2], "leave").ok(201)
    playing, shared = ada.start(ben), ben.create("me", "open", "open")
    ada.join(shared)

    if how == "deleted":
        assert delete(ada).status == 204
    else:
        hustings.accounts.disable("Ada")
        hustings.clean_ups.withdraw(ada.id)
    ada.get("/v1/me").problem(401, "unauthenticated")
    cat.act(doomed[0], "join").problem(403, "forbidden")
    assert ben.post("/v1/matches", **wanted("me", ada)).status == (422 if how == "deleted" else 403)
    work(hustings)

    assert {api.view(each)["status"] for each in doomed} == {"cancelled"}
    assert (api.view(playing)["result"]["winners"], api.view(past)["rematch"]) == ([1], None)
    last = api.events(playing)[-1]
    assert (last["type"], last["data"]["reason"]) == ("seat.removed", how)
    assert last["actor"] == {"by": "server" if how == "deleted" else "operator", "seat": 0}
    assert api.get(at(playing, f"audit/{last['seq']}")).ok()["reproduced"]
    assert cat.join(shared)["view"]["you"] == 1
    ben.act(playing, "rematch").problem(403, "forbidden")


def test_a_deletion_needs_the_password_and_frees_the_name(hustings, api, ada, ben):
    match = ada.start(ben)
    hustings.passwords.change(ada.id, "correct horse", None)
    assert delete(ada).wrong_fields() == {"password"}
    delete(ada, password="battery staple").problem(403, "forbidden")
    assert not hustings.clean_ups.queue.retries.items()
    assert delete(ada, password="correct horse").status == 204
    api.get(f"/v1/players/{ada.id}").problem(404, "not-found")
    assert ben.view(match)["seats"][0]["player"] == {"id": ada.id, "name": "Deleted player"}
    assert not hustings.passwords.is_set(ada.id)
    again = api.sign_up("Ada")
    work(hustings)
    assert api.items("/v1/players", name="Ada")[0]["id"] == again.id


@pytest.mark.parametrize("scope", ["read", "delegate"])
def test_only_the_owners_token_changes_the_account(ada, ben, scope):
    token = ada.post("/v1/me/tokens", scope=scope).ok(201)["token"]
    headers, block = {"Authorization": f"Bearer {token}"}, f"/v1/me/blocks/{ben.id}"
    for method, path in (
        ("DELETE", "/v1/me"),
        ("PATCH", "/v1/me"),
        ("PUT", block),
        ("DELETE", block),
    ):
        ada.request(method, path, {}, headers).problem(403, "forbidden")


class Killed(BaseException):
    pass


def test_a_deletion_is_finished_after_a_crash_at_each_stage(hustings, clock, ada, ben, monkeypatch):
    match = ada.start(ben)
    ada.act(match, "messages", text="Forget me").ok(201)

    def die(*_):
        raise Killed

    with monkeypatch.context() as patch, pytest.raises(Killed):  # noqa: PT012
        patch.setattr(hustings.accounts, "delete", die)
        hustings.clean_ups.delete(ada.id, DELETED_BY_OWNER)
    for stage in ((clean_ups, "withdraw_player"), (SideStreams, "replace")):
        clock.ms += LEASE_MS
        with monkeypatch.context() as patch:
            patch.setattr(*stage, die)
            with pytest.raises(Killed):
                work(hustings)
    clock.ms += LEASE_MS
    work(hustings)
    ada.get("/v1/me").problem(401, "unauthenticated")
    assert ben.view(match)["status"] == "finished"
    assert ben.items(at(match, "messages"))[0]["text"] == ""


def test_a_step_that_fails_is_counted_and_tried_again(hustings, clock, ada):
    tries = []

    def step(player):
        tries.append(player)
        if len(tries) <= 5:
            raise redis.ResponseError("WRONGTYPE")

    extended = replace(hustings.clean_ups, on_deletion=[step])
    extended.queue.add(("delete", ada.id, "server"))
    for set_aside in (0, 0, 0, 0, 1, 0):
        extended.run_due()
        assert extended.queue.retries.count_set_aside() == set_aside
        clock.ms += 60_000
    assert tries == [ada.id] * 6


def test_a_second_pass_erases_what_was_on_its_way(hustings, clock, ada, ben):
    match = ada.start(ben)
    delete(ada)
    work(hustings)
    late = {"seq": 4, "at": match["created_at"], "seat": 0, "player": ada.id, "text": "Late"}
    hustings.side_streams.add(match["id"], "talk", late, ada.id, 1)
    clock.ms += clean_ups.SECOND_PASS_MS
    work(hustings)
    assert ben.items(at(match, "messages"))[0]["text"] == ""
    assert not hustings.clean_ups.queue.retries.items()


def test_a_player_who_is_enabled_again_keeps_their_new_matches(hustings, ada, ben):
    match = ada.start(ben)
    hustings.clean_ups.withdraw(ada.id)
    work(hustings)
    assert ben.view(match)["status"] == "playing"


def test_a_clean_up_waits_for_the_lists_of_an_upgrade(hustings, clock, ada, ben):
    match = ada.start(ben)
    hustings.store.redis.set(OUTDATED_LISTS, 1)
    delete(ada)
    work(hustings)
    assert ben.view(match)["status"] == "playing"
    hustings.store.redis.delete(OUTDATED_LISTS)
    clock.ms += LEASE_MS
    work(hustings)
    assert ben.view(match)["status"] == "finished"
