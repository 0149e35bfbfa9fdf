"""Blocks, and who takes whose invitations."""

import pytest

from tests.service.client import at, wanted


def block(player, other, method="PUT"):
    return player.request(method, f"/v1/me/blocks/{other.id}")


def invite(sender, player):
    return sender.post("/v1/matches", **wanted("me", player))


def finished(first, second):
    match = first.start(second)
    second.act(match, "resign").ok(201)
    return match


def test_blocks_are_listed_and_lifted(clock, ada, ben, cat):
    for other in (cat, ben, cat):
        assert block(ada, other).status == 204
        clock.ms += 1
    listed = ada.items("/v1/me/blocks", limit=1)
    assert [each["player"]["name"] for each in listed] == ["Cat", "Ben"]
    assert ben.items("/v1/me/blocks") == []
    for _ in range(2):
        assert block(ada, ben, "DELETE").status == 204
    invite(ben, ada).ok(201)


def test_only_another_player_can_be_blocked(ada):
    assert block(ada, ada).wrong_fields() == {"player_id"}
    for nobody in ("0" * 20, "Ben", "%7Bx%7D"):
        ada.request("PUT", f"/v1/me/blocks/{nobody}").problem(404, "not-found")


def test_a_blocked_player_cannot_invite_or_ask_for_a_rematch(ada, ben):
    match = finished(ada, ben)
    block(ada, ben)
    invite(ben, ada).problem(403, "forbidden")
    ben.act(match, "rematch").problem(403, "forbidden")
    assert ada.view(match)["rematch"] is None


def test_a_block_declines_the_invitations_that_are_open(hustings, ada, ben, cat):
    matches = [invite(sender, ada).ok(201) for sender in (ben, cat)]
    block(ada, ben)
    hustings.projector.catch_up()
    assert [item["match"] for item in ada.inbox()] == [matches[1]["id"]]


def test_a_blocked_player_cannot_join_my_tables(ada, ben, cat):
    hosted, shared = ada.create("open", "link"), cat.create("open", "open", ben)
    ada.join(shared)
    block(ada, ben)
    ben.act(hosted, "join").problem(403, "forbidden")
    ben.act(hosted, "join", code=hosted["seats"][1]["code"]).problem(403, "forbidden")
    ben.join(shared)  # its host asked for him
    block(ada, cat)
    cat.join(shared)  # and her own table is open to her
    strangers = cat.create("open", "open")
    ada.join(strangers)
    ben.act(strangers, "join").problem(403, "forbidden")


def test_a_blocked_players_talk_reaches_only_the_others(api, ada, ben):
    match = ada.start(ben)
    for player in (ben, ben, ada):
        player.act(match, "messages", text=player.name).ok(201)
    block(ada, ben)
    assert [each["number"] for each in ada.items(at(match, "messages"), limit=1)] == [3]
    assert [each["text"] for each in ada.get(at(match, "audit/4")).ok()["talk"]] == ["Ada"]
    assert len(api.items(at(match, "messages"))) == len(ben.items(at(match, "messages"))) == 3


@pytest.mark.parametrize(
    ("invitations", "statuses"),
    [("anyone", [201, 201]), ("past-opponents", [201, 403]), ("nobody", [403, 403])],
)
def test_a_player_chooses_whose_invitations_to_take(hustings, ada, ben, cat, invitations, statuses):
    match = finished(ada, ben)
    cat.join(ada.create("me", "open", "open"))  # which never starts
    ada.request("PATCH", "/v1/me", {"invitations": invitations}).ok()
    assert ben.act(match, "rematch").status == statuses[0]
    hustings.projector.catch_up()
    assert [invite(sender, ada).status for sender in (ben, cat)] == statuses
    ada.create(ada, "open")


def test_an_inbox_item_names_the_others_and_an_invitation_its_sender(hustings, ada, ben, cat):
    ada.start(ben, "bot", first_seat=0)
    cat.create(ada, ben, "open")
    hustings.projector.catch_up()
    named = {"id": ben.id, "name": "Ben"}
    assert [(item["kind"], item["players"], item["sender"]) for item in ada.inbox()] == [
        ("decision", [named], None),
        ("invitation", [named], {"id": cat.id, "name": "Cat"}),
    ]
