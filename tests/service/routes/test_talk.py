import pytest

from tests.service.client import at


def say(player, match, text):
    return player.act(match, "messages", text=text)


def test_seats_write_and_whoever_sees_the_match_reads(api, ada, ben):
    match = ada.start(ben)
    first = say(ada, match, "Truce?").ok(201)
    second = say(ben, match, "<b>Never</b> \x1b[31m{0} 世界").ok(201)
    assert (first["number"], first["seat"], first["seq"]) == (1, 0, match["seq"])
    assert second["player"] == {"id": ben.id, "name": "Ben"}
    assert second["text"] == "<b>Never</b> \x1b[31m{0} 世界"
    assert api.items(at(match, "messages")) == [first, second]
    assert api.items(at(match, "messages"), limit=1) == [first, second]
    assert api.items(at(match, "messages"), after=1) == [second]


def test_talk_is_no_part_of_the_log(ada, ben):
    match = ada.start(ben)
    say(ada, match, "Good luck").ok(201)
    assert ada.view(match) == match


def test_talk_goes_on_after_the_finish(ada, ben):
    match = ada.start(ben)
    ben.act(match, "resign").ok(201)
    assert say(ben, match, "Good game").ok(201)["number"] == 1


def test_only_seats_write(api, ada, ben, cat):
    match = ada.create("me", ben)
    say(api, match, "Hello").problem(401, "unauthenticated")
    say(cat, match, "Hello").problem(403, "forbidden")
    say(ben, match, "Not seated yet").problem(403, "forbidden")
    assert ada.items(at(match, "messages")) == []


def test_a_private_table_cannot_be_overheard(api, ada, ben, cat):
    match = ada.start(ben, visibility="private")
    say(ada, match, "Between us").ok(201)
    say(cat, match, "Hello").problem(404, "not-found")
    for outsider in (api, cat):
        outsider.get(at(match, "messages")).problem(404, "not-found")


@pytest.mark.parametrize("text", ["", " \n", "x" * 2001, 7, None])
def test_a_message_is_1_to_2000_characters(ada, ben, text):
    match = ada.start(ben)
    assert say(ada, match, text).wrong_fields() == {"text"}
    say(ada, match, "é" * 2000).ok(201)


def test_only_its_author_removes_a_message(api, ada, ben, cat):
    match = ada.start(ben, visibility="private")
    say(ada, match, "Oops").ok(201)
    api.request("DELETE", at(match, "messages/1")).problem(401, "unauthenticated")
    ben.request("DELETE", at(match, "messages/1")).problem(403, "forbidden")
    cat.request("DELETE", at(match, "messages/1")).problem(404, "not-found")
    for path in (*(at(match, f"messages/{n}") for n in (0, 2, 10**30)), "/v1/matches/x/messages/1"):
        ada.request("DELETE", path).problem(404, "not-found")
    assert ben.items(at(match, "messages"))[0]["text"] == "Oops"
    assert ada.request("DELETE", at(match, "messages/1")).status == 204
    assert ben.items(at(match, "messages"))[0]["text"] == ""
