"""Every forgery goes through the browser's check, on one page."""

import json
from contextlib import suppress

import pytest

from events.match import Match
from events.proof.ledger_entry import entry_for
from tests.exports import exported
from tests.forgeries import FORGERIES
from tests.forgeries.forks import honest_fork
from tests.forgeries.tools import Forgery, edited, honest
from tests.web.forged_proofs import forged_proofs, hidden, proved

pytestmark = pytest.mark.thorough

# Draws the check alone, with only these receipts kept, and gives its verdict and headline.
CHECK = """async ({view, receipts}) => {
    const { patch } = await import("/web/lib/dom.js");
    const { keepReceipt } = await import("/web/lib/store.js");
    const { proof } = await import("/web/check/panel.js");
    const opening = indexedDB.open("hustings");
    await new Promise((done) => { opening.onsuccess = done; });
    opening.result.transaction("receipts", "readwrite").objectStore("receipts").clear();
    for (const receipt of receipts) await keepReceipt(receipt);
    let check;
    await new Promise((redraw) => { check = proof({ redraw }, view.id); check(view); });
    const place = document.createElement("div");
    patch(place, check(view).panel);
    return [place.firstChild.dataset.verdict, place.querySelector("summary").textContent];
}"""


def events_in(file):
    events = []
    for line in file.splitlines():
        with suppress(ValueError, TypeError, KeyError):
            events += [event] if (event := json.loads(line))["data"] is not None else []
    return events or honest().events


def view_that_agrees_with(events):
    """The forger also serves the view, so it gives nothing away."""
    terms = events[0]["data"]
    seats = terms["seats"] if isinstance(terms["seats"], list) else []
    players = {
        e["actor"]["seat"]: e["data"]["player"] for e in events if e["type"] == "seat.joined"
    }
    results = [None, *(event["data"]["result"] for event in events if "result" in event["data"])]
    return {
        "id": events[0]["match"],
        "status": "finished",
        "seq": len(events),
        "game": terms["game"],
        "commitment": terms["commitment"],
        "result": results[-1],
        "seats": [
            {"seat": n, "kind": seat["kind"], "player": {"id": players.get(n), "name": "Someone"}}
            for n, seat in enumerate(seats)
        ],
    }


def entry_that_agrees_with(events):
    """Nor does the forger's ledger."""
    view, terms, last = view_that_agrees_with(events), events[0]["data"], events[-1]
    moves = [event["actor"]["by"] for event in events if event["type"] == "move.made"]
    entry = {
        **{name: last.get(name) for name in ("match", "seq", "hash", "at")},
        **{name: terms.get(name) for name in ("game", "rules_version", "options", "tournament")},
        "index": 5,
        "status": "finished" if view["result"] else "cancelled",
        "result": view["result"],
        "finished_seq": next((e["seq"] for e in events if "result" in e["data"]), None),
        "seats": [{"player": seat["player"]["id"]} for seat in view["seats"]],
        "rated": bool(terms.get("rated")),
        "practice": terms["practice"] or any(e["type"] == "match.restored" for e in events),
        "person_moved": "player" in moves,
    }
    return entry if terms["visibility"] == "public" else hidden(entry)


@pytest.fixture
def check(visit):
    """Gives the verdict and the headline for a Forgery, which comes with this proof."""
    page, served = visit().page, {}
    page.route("**/export", lambda route: route.fulfill(body=served["file"]))
    page.route("**/proof?*", lambda route: route.fulfill(body=json.dumps(served["proof"])))
    page.route("**/v1/keys", lambda route: route.fulfill(json={"keys": list(served["keys"])}))

    def check(forged, proof):
        served.update(vars(forged), proof=proof)
        view = view_that_agrees_with(events_in(forged.file))
        return page.evaluate(CHECK, {"view": view, "receipts": list(forged.receipts)})

    return check


def test_no_forgery_passes_unless_the_headline_says_that_the_rules_were_not_checked(check):
    def entered(forged):
        return check(forged, proved(entry_that_agrees_with(events_in(forged.file))))

    for sound in (honest(), honest_fork()):
        assert entered(Forgery(exported(sound), None, []))[0] == "passed"
    keyed = edited(lambda event: event["seq"] == 2, lambda e: e["data"].update(signing_key="any"))
    assert entered(keyed)[1].endswith("Nor were the players' signatures.")
    for name, make in FORGERIES.items():
        forged = make()
        verdict, headline = entered(forged)
        assert "ledger" not in headline, (name, headline)
        if forged.seq is None:
            unknown_key = "key" in forged.words[0]
            assert verdict == ("partial" if unknown_key else "error"), (name, headline)
        elif verdict == "passed" and forged.needs_rules:
            assert "not checked against the rules" in headline, name
            assert "sound" not in headline, name
        else:
            assert verdict in ("failed", "error"), (name, headline)


def test_only_a_true_entry_under_a_signed_checkpoint_passes(check):
    match, events = honest().match, honest().events
    log, entry = Forgery(exported(honest()), None, []), entry_for(match, 5)
    for index, size in [(0, 1), (1, 2), (2, 3), (3, 8), (7, 8), (8, 9), (10, 11), (300, 1000)]:
        assert check(log, proved(entry | {"index": index}, size))[0] == "passed", (index, size)
    for proof, verdict, words in forged_proofs(entry, events):
        found = check(log, proof)
        assert (found[0], words in found[1]) == (verdict, True), (proof, found)

    before_the_ruling = proved(entry_for(Match.replayed(events[:-1]), 5))
    assert "does not have the end of this match" in check(log, before_the_ruling)[1]

    private = edited(lambda e: e["seq"] == 1, lambda e: e["data"].update(visibility="private"))
    entry |= {"hash": events_in(private.file)[-1]["hash"]}
    assert check(private, proved(hidden(entry)))[0] == "passed"
    assert "of another match" in check(private, proved(hidden(entry, "00" * 13)))[1]
