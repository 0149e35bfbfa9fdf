"""Replies to a dispute, the lists of disputes, and what follows from a ruling."""

import hashlib
import json

import pytest
import rfc8785

from events.match import log_size
from projections import dispute_lists
from projections.projector import projection
from tests.exports import verified
from tests.service.client import Client, at, for_good
from tests.service.routes.disputing import file, record, rule


@pytest.fixture
def colleague(hustings, api):
    return Client(api.send, **hustings.accounts.register("Colleague", arbiter=True))


def answer(player, dispute, reason="It was fair."):
    return player.post(f"/v1/disputes/{dispute['id']}/replies", reason=reason)


def read(reader, dispute):
    return reader.get(f"/v1/disputes/{dispute['id']}").ok()


def listed(reader, **query):
    return [each["id"] for each in reader.items("/v1/disputes", limit=2, **query)]


def test_a_replys_words_wait_for_the_end_and_the_log_has_their_hash(
    hustings, api, ada, ben, cat, arbiter
):
    match = ada.start(ben, cat)
    dispute = file(ada, match)
    [reply] = answer(ben, dispute).ok(201)["replies"]
    assert (reply["seat"], reply["player"]["name"], reply["reason"]) == (1, "Ben", "It was fair.")
    event = api.events(match)[-1]
    words = rfc8785.dumps({"salt": reply["salt"], "reason": "It was fair."})
    assert event["data"]["words"] == reply["words"] == hashlib.sha256(words).hexdigest()
    assert event["text"] == f"Ben replies to the dispute filed in event {dispute['filed_seq']}."
    assert api.get(at(match, f"audit/{reply['seq']}")).ok()["reproduced"]
    hustings.projector.catch_up()

    def shown():
        found = [read(reader, dispute) for reader in (ben, arbiter, ada, cat, api)]
        found += [*ada.items("/v1/disputes"), *api.items(at(match, "disputes"))]
        return [each["replies"] for each in found]

    assert shown() == [[reply]] * 2 + [[reply | {"reason": None, "salt": None}]] * 5
    for player in (cat, ben):
        player.act(match, "resign").ok(201)
    hustings.projector.catch_up()
    assert shown() == [[reply]] * 7
    assert [each["seat"] for each in answer(cat, dispute).ok(201)["replies"]] == [1, 2]
    export = api.get(at(match, "export")).body
    assert b"It was fair" not in export
    assert json.loads(export.splitlines()[0])["version"] == 2
    assert verified(export, keys=None).sound


def test_replies_that_are_refused(hustings, api, ada, ben, cat, arbiter, monkeypatch):
    match = ada.start(ben)
    dispute, private = file(ada, match), file(ada, ada.start(ben, visibility="private"))
    assert answer(api, dispute).status == 401
    for player in (ada, cat, arbiter):
        answer(player, dispute).problem(403, "forbidden")
    answer(cat, private).problem(404, "not-found")
    answer(ben, {"id": dispute["id"] + "0"}).problem(404, "not-found")
    for reason in ("", " ", "x" * 2001, None):
        assert answer(ben, dispute, reason).wrong_fields() == {"reason"}
    monkeypatch.setattr(log_size, "LAST_OPTIONAL", 1)
    for_good(answer(ben, dispute))
    rule(arbiter, dispute).ok(201)
    answer(ben, dispute).problem(409, "wrong-status")
    assert len(hustings.side_streams.read(match["id"], "words")) == 2


def test_a_seat_that_left_is_named_the_winner_and_a_later_ruling_replaces_that(
    hustings, api, ada, ben, arbiter
):
    match = ada.start(ben)
    ben.act(match, "resign").ok(201)
    second, first, plain = (file(ben, match) for _ in range(3))
    ruling = rule(arbiter, first, remedy="set_result", winners=[1]).ok(201)["ruling"]
    assert (ruling["winners"], ruling["replaced_by"]) == ([1], None)
    assert api.events(match)[-1]["text"].endswith("Ben wins the match.")
    assert record(hustings, ben) == {"played": 1, "won": 1}
    assert record(hustings, ada) == {"played": 1, "lost": 1}
    rule(arbiter, plain).ok(201)
    assert read(api, first)["ruling"]["replaced_by"] is None
    later = rule(arbiter, second, remedy="set_result", winners=[]).ok(201)["ruling"]["seq"]
    assert api.events(match)[-1]["text"].endswith("The match is a draw.")
    assert record(hustings, ada) == record(hustings, ben) == {"played": 1, "drawn": 1}
    for found in (api.items(at(match, "disputes")), ada.items("/v1/disputes")):
        assert [each["ruling"]["replaced_by"] for each in found] == [None, later, None]


def test_an_arbiter_reads_what_they_ruled_on_once_the_match_is_over(ada, ben, arbiter, colleague):
    match = ada.start(ben, visibility="private")
    dispute = rule(arbiter, file(ada, match), "rejected").ok(201)
    parts = ("", "events", "audit/4", "export", "disputes", "messages", "scores", "head")

    def statuses(reader):
        return {reader.get(at(match, part)).status for part in parts}

    def readable():
        return [read(each, dispute)["match_readable"] for each in (ada, arbiter, colleague)]

    assert (statuses(arbiter), readable()) == ({404}, [True, False, False])
    assert [seat["player"]["name"] for seat in dispute["seats"]] == ["Ada", "Ben"]
    ben.act(match, "resign").ok(201)
    assert (statuses(arbiter), statuses(colleague)) == ({200}, {404})
    assert readable() == [True, True, False]
    assert arbiter.view(match, as_="referee")["state"]["hands"]
    assert read(arbiter, dispute)["reason"] == "Too lucky."
    assert ada.items(at(match, "looks")) == []
    for part, body in (("messages", {"text": "Hello."}), ("rematch", {})):
        arbiter.act(match, part, **body).problem(403, "forbidden")
    assert read(colleague, file(ben, match))["match_readable"]


def test_a_ruling_opens_no_hand_in_a_public_match_that_goes_on(ada, ben, arbiter):
    match = ada.start(ben)
    rule(arbiter, file(ada, match), "rejected").ok(201)
    arbiter.get(at(match), as_="referee").problem(403, "forbidden")


def test_each_list_of_disputes(hustings, ada, ben, cat, arbiter, colleague):
    theirs, own = ada.start(ben, visibility="private"), ada.start(arbiter)
    filed = [file(player, theirs) for player in (ada, ben, ada)]
    filed += [file(player, own) for player in (ada, arbiter)]
    rule(arbiter, filed[0]).ok(201)
    rule(colleague, filed[1]).ok(201)
    rule(colleague, filed[4], "rejected").ok(201)
    hustings.projector.catch_up()
    ids = [each["id"] for each in filed]
    for reader, query, wanted in [
        (ada, {}, [0, 1, 2, 3, 4]),
        (ada, {"status": "open"}, [2, 3]),
        (ada, {"among": "my-rulings"}, []),
        (ben, {}, [0, 1, 2]),
        (ben, {"mine": "true"}, [1]),
        (cat, {}, []),
        (arbiter, {}, [0, 2, 3, 4]),
        (arbiter, {"status": "open"}, [2]),
        (arbiter, {"status": "upheld"}, [0, 1]),
        (arbiter, {"mine": "true"}, [4]),
        (arbiter, {"among": "my-matches"}, [3, 4]),
        (arbiter, {"among": "my-matches", "status": "open"}, [3]),
        (colleague, {"among": "my-rulings"}, [1, 4]),
        (colleague, {"among": "my-rulings", "status": "rejected"}, [4]),
    ]:
        assert sorted(map(ids.index, listed(reader, **query))) == wanted, query
    assert ada.get("/v1/disputes", mine="true", among="my-matches").wrong_fields() == {"among"}


def test_a_page_looks_at_only_so_many_disputes(hustings, ada, ben, arbiter, monkeypatch):
    match = ada.start(ben)
    last = [file(ada, match) for _ in range(4)][-1]
    rule(arbiter, last).ok(201)
    hustings.projector.catch_up()
    monkeypatch.setattr(dispute_lists, "_MOST_LOOKED_AT", 2)
    assert ada.get("/v1/disputes", limit=1, status="upheld", mine="true").ok()["items"] == []
    assert listed(ada, status="upheld", mine="true") == [last["id"]]


def test_lists_that_release_1_made_are_read_until_they_are_rebuilt(hustings, ada, ben, arbiter):
    match = ada.start(ben)
    for winners in ([0], [1]):
        rule(arbiter, file(ada, match), remedy="set_result", winners=winners).ok(201)
    made = projection(hustings.referee.load(match["id"]))
    for dispute in made.row["disputes"]:
        del dispute["replies"], dispute["ruling"]["replaced_by"]
    old = [each for each in made.entries if ":seated:" not in each and ":ruled:" not in each]
    hustings.projections.put([made._replace(entries=old)])
    whole = ada.items(at(match, "disputes"))
    assert ada.items("/v1/disputes") == arbiter.items("/v1/disputes", status="upheld") == whole
