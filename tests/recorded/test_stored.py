"""A backup in each released store format opens whole."""

import pytest

from events.operations import backup_file, restore
from events.store.event_store import MATCHES
from events.store.redis_store import STORE_FORMAT
from tests.exports import verified
from tests.recorded.record import FOLDER
from tests.service.client import Client, at

# Ada's, in the backup of that store format and nowhere else.
TOKENS = {
    1: "hst_QwPCNWuVfYvHrb4AVklBL2LIa2FYNMsLQlpdRrP_tbc",
    2: "hst_KUMONWpPXP4EdIDh6b1q3kZYwwD01XZGW-Zw8BNkAtU",
}


@pytest.fixture(params=range(1, STORE_FORMAT + 1))
def store_format(request):
    return request.param


@pytest.fixture
def api(limited, tmp_path, store_format):
    """The service on the restored backup. It has a folder of its own, for the backup's keys."""
    api, file = limited(data=tmp_path), FOLDER / f"store-{store_format}.backup"
    assert next(backup_file.read(file))["store_format"] == store_format
    assert restore.examine(file) == 3
    assert restore.restore(api.hustings.store, tmp_path / "keys", file, lambda _: None) == 2
    api.hustings.projector.catch_up()
    return api


def test_the_backup_reads_verifies_and_plays_on(api, store_format):
    ada = Client(api.send, token=TOKENS[store_format])
    me = ada.get("/v1/me").ok()
    assert ada.items("/v1/players", name="ADA")[0]["id"] == me["id"]
    assert me["record"]["campaign-secrets"]["won"] == 1
    waiting, playing, finished = (ada.view(each) for each in ada.matches(creator=me["id"]))
    assert ada.items(at(finished, "messages"))[0]["text"] == "Good game."
    [dispute] = ada.items(at(finished, "disputes"))
    assert (dispute["reason"], dispute["ruling"]["reason"]) == ("Too quick.", "It was fair.")
    receipts, keys = [dispute["receipts"][0]["receipt"]], ada.get("/v1/keys").ok()["keys"]
    assert verified(ada.get(at(finished, "export")).body, receipts, keys).sound
    assert ada.move(playing)["seq"] == playing["seq"] + 1
    assert api.sign_up().join(waiting, code=waiting["seats"][1]["code"])["view"]["you"] == 1


def test_its_words_are_erased_one_author_at_a_time(api, store_format):
    ada, clean_ups = Client(api.send, token=TOKENS[store_format]), api.hustings.clean_ups
    [match] = ada.matches(status="finished")
    [message], [dispute] = (ada.items(at(match, part)) for part in ("messages", "disputes"))
    authors = {
        "Good game.": message["player"]["id"],
        "Too quick.": dispute["player"]["id"],
        "It was fair.": dispute["ruling"]["player"]["id"],
    }
    log, remaining = ada.export(match)[1:-1], set(authors.values())
    assert len(remaining) > 1
    for author in sorted(remaining):
        clean_ups.finish(clean_ups.erase_words(author))
        remaining.remove(author)
        stored = str([api.hustings.side_streams.read(match["id"], each) for each in MATCHES.topics])
        assert {words for words in authors if words in stored} == {
            words for words, by in authors.items() if by in remaining
        }
    [dispute] = ada.items(at(match, "disputes"))
    assert (dispute["erased"], dispute["ruling"]["erased"]) == (True, True)
    assert ada.export(match)[1:-1] == log
