"""Disputes, rulings and records."""

import hashlib

import rfc8785

from tests.exports import verified
from tests.service.client import SEED, at, next_to_move
from tests.service.routes.disputing import file, record, rule


def test_receipts_are_checked_against_the_log(hustings, ada, ben):
    match = ada.start(ben, first_seat=0)
    good, foreign = ada.move(match)["receipt"], ada.get(at(ada.start(ben), "head")).ok()
    other = {name: value for name, value in good.items() if name != "signature"} | {"seat": 1}
    other["signature"] = hustings.keyring.current.sign(rfc8785.dumps(other))
    sent = [good, other, good | {"seat": 1}, {}, foreign]
    dispute = file(ada, match, receipts=sent)
    findings = [each["finding"] for each in dispute["receipts"]]
    assert findings == ["agrees", "contradicts", "unsigned", "unsigned", "other-match"]
    words = {"salt": dispute["salt"], "reason": "Too lucky.", "receipts": sent}
    assert (
        ada.events(match)[-1]["data"]["words"] == hashlib.sha256(rfc8785.dumps(words)).hexdigest()
    )


def test_a_dispute_stops_no_clock_and_its_words_wait_for_the_end(api, ada, ben, cat, arbiter):
    mover, before = next_to_move(ada.start(ben), [ada, ben])
    dispute = file(ada, before)
    assert (dispute["status"], dispute["seat"], dispute["seq"]) == ("open", 0, 4)
    assert mover.view(before)["decision"] == before["decision"]

    def reasons():
        readers = (ada, arbiter, ben, api)
        return [reader.get(f"/v1/disputes/{dispute['id']}").ok()["reason"] for reader in readers]

    assert reasons() == ["Too lucky.", "Too lucky.", None, None]
    assert rule(arbiter, dispute, "rejected").ok(201)["ruling"]["reason"] == "So."
    assert ada.items(at(before, "disputes"))[0]["ruling"]["reason"] is None
    mover.move(before)
    ada.act(before, "resign").ok(201)
    assert reasons() == ["Too lucky."] * 4
    assert b"Too lucky" not in api.get(at(before, "export")).body
    cat.act(before, "disputes", seq=1, reason="Me too.").problem(403, "forbidden")
    assert ada.act(before, "disputes", seq=99, reason="Later.").wrong_fields() == {"seq"}


def test_a_remedy_changes_the_result_and_the_records_but_not_the_history(
    hustings, api, ada, ben, cat, arbiter
):
    match = ada.start(ben, cat)
    cat.act(match, "resign").ok(201)
    first = rule(arbiter, file(ada, match), remedy="set_result", winners=[1]).ok(201)
    view, history = ada.view(match), api.events(match)
    assert (view["status"], view["decision"], view["result"]["winners"]) == ("finished", None, [1])
    assert view["result"]["amended_by"] == first["ruling"]["seq"]
    assert [record(hustings, p) for p in (ada, ben)] == [
        {"played": 1, o: 1} for o in ("lost", "won")
    ]
    rule(arbiter, file(ben, match), remedy="set_result", winners=[]).ok(201)
    assert [record(hustings, p) for p in (ben, cat)] == [{"played": 1, "drawn": 1}] * 2
    rule(arbiter, file(cat, match), remedy="void").ok(201)
    assert record(hustings, ben) == {"void": 1}
    assert api.events(match)[: len(history)] == history
    assert ada.view(match)["finished_at"] == view["finished_at"]
    assert ada.view(match, at=view["seq"]) == view
    assert verified(api.get(at(match, "export")).body, keys=None).sound


def test_practice_is_counted_apart(hustings, ada, ben):
    ben.act(ada.start(ben, seed=SEED), "resign").ok(201)
    assert record(hustings, ada) == {}
    assert ada.get("/v1/me").ok()["record"]["campaign-secrets"]["practice"]["won"] == 1


def test_rulings_that_are_refused(ada, ben, arbiter):
    dispute = file(ada, ada.start(ben))
    rule(ben, dispute).problem(403, "forbidden")
    assert rule(arbiter, dispute, "rejected", remedy="void").wrong_fields() == {"remedy"}
    for winners in (None, [2], [0, 0]):
        wrong = rule(arbiter, dispute, remedy="set_result", winners=winners)
        assert wrong.wrong_fields() == {"winners"}
    rule(arbiter, dispute).ok(201)
    rule(arbiter, dispute).problem(409, "wrong-status")
    rule(arbiter, {"id": dispute["id"] + "0"}).problem(404, "not-found")
    waiting = file(ada, ada.create("me", "open"), seq=1)
    rule(arbiter, waiting, remedy="void").problem(409, "wrong-status")


def test_nobody_rules_on_their_own_match_or_looks_into_it(hustings, ada, arbiter):
    match = ada.start(arbiter)
    dispute = file(ada, match)
    hustings.projector.catch_up()
    rule(arbiter, dispute).problem(403, "forbidden")
    arbiter.get(at(match), as_="referee").problem(403, "forbidden")
    assert arbiter.items("/v1/disputes", status="open") == []
    assert [each["reason"] for each in arbiter.items("/v1/disputes")] == [None]
    assert arbiter.get(f"/v1/disputes/{dispute['id']}").ok()["reason"] is None


def test_an_arbiter_sees_all_only_while_a_dispute_is_open_and_on_the_record(ada, ben, cat, arbiter):
    match = ada.start(ben, visibility="private")
    arbiter.get(at(match)).problem(404, "not-found")
    dispute = file(ada, match)
    for path in (at(match), f"/v1/disputes/{dispute['id']}"):
        cat.get(path).problem(404, "not-found")
    assert arbiter.view(match, as_="referee")["state"]["hands"]
    assert "seed" not in arbiter.events(match, as_="referee")[0]["data"]
    assert arbiter.get(at(match, "audit/4"), as_="referee").ok()["draws"] is None
    looks = ben.items(at(match, "looks"))
    assert [(look["player"]["name"], look["as"]) for look in looks] == [("Arbiter", "referee")] * 3
    rule(arbiter, dispute, "rejected").ok(201)
    arbiter.get(at(match), as_="referee").problem(404, "not-found")


def test_the_queue_runs_oldest_first_and_players_list_their_own(hustings, ada, ben, arbiter):
    matches = [ada.start(ben) for _ in range(3)]
    filed = [file(player, match) for match in matches for player in (ada, ben)]
    rule(arbiter, filed[2]).ok(201)
    hustings.projector.catch_up()

    def ids(reader, **query):
        return [each["id"] for each in reader.items("/v1/disputes", limit=2, **query)]

    assert ids(arbiter, status="open") == [each["id"] for each in filed if each is not filed[2]]
    assert ids(arbiter, status="upheld") == ids(ada, status="upheld") == [filed[2]["id"]]
    assert ids(ben, mine="true") == [each["id"] for each in filed[1::2]]
    assert ids(arbiter, mine="true") == []


def test_any_number_or_name_in_a_receipt_is_hashed_as_rfc_8785_says(ada, ben):
    match = ada.start(ben)
    sent = {"n": [1.0, -0.0, 1e21, 1e-7, 1e20, 2**60], "\ufb33": 1, "\U0001f600": 2}
    salt = file(ada, match, receipts=[sent])["salt"]
    numbers = "[1,0,1e+21,1e-7,100000000000000000000,1152921504606847000]"
    receipt = f'{{"n":{numbers},"\U0001f600":2,"\ufb33":1}}'
    text = f'{{"reason":"Too lucky.","receipts":[{receipt}],"salt":"{salt}"}}'
    assert ada.events(match)[-1]["data"]["words"] == hashlib.sha256(text.encode()).hexdigest()
