"""The check of a real match on its page, and the download that `hustings verify` takes."""

import json
import shlex
import zipfile

import pytest
from playwright.sync_api import expect

from tests.forgeries.receipts import STRANGER
from tests.running import hustings
from tests.service.client import SEED, at

pytestmark = pytest.mark.thorough

PASSED = "signed. The referee judges each move in play. Here they were not checked against the"
NO_ED25519 = """() => {
    crypto.subtle.generateKey = crypto.subtle.importKey = async () => {
        throw new DOMException("Unrecognized name", "NotSupportedError");
    };
}"""
NO_HTTPS = "() => { Object.defineProperty(crypto, 'subtle', {value: undefined}) }"


@pytest.fixture
def ada(visit, wire):
    """She has just resigned to a bot, and her browser holds her receipts."""
    player = wire.sign_up()
    match = player.create(player, "bot", seed=SEED, first_seat=0)
    ada = visit(f"match/{match['id']}", player).leaves_nothing_to_chance(SEED).click("Take a seat")
    ada.page.wait_for_selector(".prompt")
    held = []
    ada.page.route("**/resign", lambda route: held.append((route, route.fetch())))
    # The stream ends the match first, and the last receipt must still be checked.
    says(ada.resign(), PASSED).sees("Your 1 receipt,")
    [(route, reply)] = ada.until(lambda: held, "the reply to her resignation")
    route.fulfill(response=reply)
    return says(ada.sees("Your 2 receipts"), PASSED)


def says(visitor, headline, outcome=None):
    expect(visitor.page.locator(".proof summary")).to_contain_text(headline)
    if outcome:
        expect(visitor.page.locator(".result h2")).to_have_text(outcome)
    return visitor


def served(visitor, path, change):
    """Opens the screen again, with one reply changed and nothing else."""
    page = visitor.page
    page.unroute_all(behavior="ignoreErrors")
    page.route(f"**{path}", lambda route: route.fulfill(body=change(route.fetch().text())))
    # The stream would put a changed view right.
    return visitor.withholds("**/stream").reopens()


def changed(change):
    def rewrite(text):
        change(value := json.loads(text))
        return json.dumps(value)

    return rewrite


def test_a_doctored_log_gets_a_verdict_in_words(ada, wire):
    ada.inspect("check-passed").page.locator(".proof summary").click()
    ada.sees("in the server's signed ledger").sees("that this browser added").inspect(
        "check-passed-open"
    )
    player = wire.sign_up()
    other = player.create("me", "bot")
    player.act(other, "resign").ok(201)
    for doctor, headline in [
        (lambda _: player.get(at(other, "export")).body, "not sound. The log is of another match."),
        (lambda text: text.replace('"public"', '"private"', 1), "breaks at event 1"),
        (lambda text: text[: len(text) // 2], "The check failed. Line"),
    ]:
        says(served(ada, "/export", doctor), headline, "Not confirmed: Bot 1 wins")
        ada.inspect(f"check-{ada.page.locator('.proof').get_attribute('data-verdict')}")
    ada.page.unroute("**/export")
    says(ada.click("Check again"), PASSED, "Bot 1 wins")
    says(served(ada, "/v1/keys", lambda _: "{}"), "The check failed. The server's list of keys")


def test_the_result_on_screen_is_the_logs(ada):
    path = at(ada.match).rstrip("/")
    served(ada, path, changed(lambda view: view["result"].update(winners=[0])))
    says(ada, "contradicts its own log", "Bot 1 wins").inspect("check-contradicted")
    ada.click("Replay this match", "link").sees("Explain")
    says(ada, "contradicts its own log").inspect("check-replay").click("Bot 1 wins", "link")
    usurp = changed(lambda view: view["seats"][1].update(view["seats"][0], seat=1))
    says(served(ada, path, usurp), "announced players", "Bot 1 wins")
    ahead = changed(lambda view: view.update(seq=view["seq"] + 1))
    says(served(ada, path, ahead), "not sound. The log stops at event")


def test_a_check_that_cannot_be_made_is_partial_and_hides_no_fault(ada):
    unlisted = served(ada, "/v1/keys", lambda _: json.dumps({"keys": [STRANGER.jwk]}))
    says(unlisted, "Only partly checked: a signature is by a key").inspect("check-unknown-key")
    for script, why in [(NO_ED25519, "cannot check signatures"), (NO_HTTPS, "only over HTTPS")]:
        ada.page.evaluate(script)
        says(served(ada, "/export", str), "Only partly checked: this browser", "Bot 1 wins")
        says(ada, why).inspect(f"check-{why.split()[-1].lower()}")
        served(ada, "/export", lambda text: text.replace('"signature":"', '"signature":"A'))
        says(ada, "The signature on the log is not valid")
        served(ada, "/export", lambda text: text.replace('"entropy":"', '"entropy":"00'))
        says(ada, "not sound").sees("Your receipt for event 2 does not agree")


def test_a_server_that_never_sends_the_log_or_its_proof_does_not_pass(ada):
    ada.page.clock.install()
    with ada.withholds("**/export").page.expect_request("**/export"):
        ada.reopens()
    ada.sees("Checking the log").page.clock.fast_forward(31_000)
    says(ada, "The check failed. The server did not answer", "Not confirmed: Bot 1 wins")

    ada.page.unroute("**/export")
    with ada.withholds("**/proof?*").page.expect_request("**/proof?*"):
        ada.click("Check again")
    ada.page.clock.fast_forward(31_000)
    says(ada, "Only partly checked: the server's ledger does not have", "Bot 1 wins")


def downloaded(visitor, folder):
    """The names in the download, and the outcome of the page's own command on it."""
    if not visitor.page.locator(".proof[open]").count():
        visitor.page.locator(".proof summary").click()
    with visitor.page.expect_download() as download:
        visitor.click("Download the evidence")
    download.value.save_as(path := folder / download.value.suggested_filename)
    program, *arguments = shlex.split(visitor.page.get_by_label("Then run this").input_value())
    assert program == "hustings"
    with zipfile.ZipFile(path) as bundle:
        assert bundle.testzip() is None
        return set(bundle.namelist()), hustings(*arguments, cwd=folder)


def test_the_pages_command_verifies_its_download(ada, visit, tmp_path):
    match = ada.match
    files = {f"{match['id']}.jsonl", "keys.json", "receipts.json", "proof.json"}
    for visitor, receipts in [(ada, True), (visit(f"replay/{match['id']}"), False)]:
        names, done = downloaded(says(visitor, PASSED), tmp_path)
        assert (names, done.returncode) == (files, 0), done.stdout + done.stderr
        assert ("Every receipt given (2) agrees" in done.stdout) == receipts
        assert "the signer was not checked" in done.stdout

    # The server sends a doctored log to the check, and the real one to the download.
    says(served(ada, "/export", lambda text: text.replace('"public"', '"private"', 1)), "not sound")
    ada.page.unroute("**/export")
    names, done = downloaded(ada, tmp_path)
    assert (names - files, done.returncode) == ({f"{match['id']}-as-first-sent.jsonl"}, 1)

    # And likewise with the proof.
    served(ada, "/proof?*", changed(lambda proof: proof["hashes"].append("00" * 32)))
    says(ada, "not in the ledger that the server has signed").page.unroute("**/proof?*")
    _, done = downloaded(ada, tmp_path)
    assert (done.returncode, "not in the ledger" in done.stdout) == (1, True)
