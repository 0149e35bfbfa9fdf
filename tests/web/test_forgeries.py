"""Every forgery goes through the browser's check, on one page."""

import json
from contextlib import suppress

import pytest

from tests.exports import exported
from tests.forgeries import FORGERIES
from tests.forgeries.tools import Forgery, edited, honest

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


def view_that_agrees_with(file):
    """The forger also serves the view, so it gives nothing away."""
    events = []
    for line in file.splitlines():
        with suppress(ValueError, TypeError, KeyError):
            events += [event] if (event := json.loads(line))["data"] is not None else []
    events = events or honest().events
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


@pytest.mark.thorough
def test_no_forgery_passes_unless_the_headline_says_that_the_rules_were_not_checked(visit):
    page, served = visit().page, {}
    page.route("**/export", lambda route: route.fulfill(body=served["file"]))
    page.route("**/v1/keys", lambda route: route.fulfill(json={"keys": list(served["keys"])}))

    def check(forged):
        served.update(vars(forged))
        view = view_that_agrees_with(forged.file)
        return page.evaluate(CHECK, {"view": view, "receipts": list(forged.receipts)})

    assert check(Forgery(exported(honest()), None, []))[0] == "passed"
    keyed = edited(lambda event: event["seq"] == 2, lambda e: e["data"].update(signing_key="any"))
    assert check(keyed)[1].endswith("Nor were the players' signatures.")
    for name, make in FORGERIES.items():
        forged = make()
        verdict, headline = check(forged)
        if forged.seq is None:
            unknown_key = "key" in forged.words[0]
            assert verdict == ("partial" if unknown_key else "error"), (name, headline)
        elif verdict == "passed" and forged.needs_rules:
            assert "not checked against the rules" in headline, name
            assert "sound" not in headline, name
        else:
            assert verdict in ("failed", "error"), (name, headline)
