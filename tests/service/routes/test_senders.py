"""What the case file says of who sent a request, and of moves that were refused as `invalid`."""

import orjson
import pytest

from events.commands.refusals import REFUSALS_KEPT
from events.operations import backup, restore
from games import registry
from tests.service.client import Client, answer, at, play


@pytest.fixture
def view(ada, ben):
    return ada.start(ben, game=registry.find("cubicles"), first_seat=0)


def with_token(player, name):
    """The player with a new token, and what a case file says of that."""
    made = player.post("/v1/me/tokens", name=name).ok(201)
    client = Client(player.send, player.id, player.name, made["token"])
    return client, {"token_id": made["id"], "name": name}


def case(reader, view, seq, **query):
    return reader.get(at(view, f"audit/{seq}"), **query).ok()


def propose(player, view, kind):
    return player.act(view, "proposals", kind=kind).ok(201)["seq"]


def test_only_that_seat_and_arbiters_learn_the_token(hustings, api, ada, ben, view, arbiter):
    phone, named = with_token(ada, "my phone")
    phone.act(view, "moves", **answer(view, {"type": "defend"})).problem(422, "illegal-move")
    seq = phone.move(view)["seq"]
    assert [case(r, view, seq)["sent_with"] for r in (ada, arbiter, ben)] == [named, named, None]
    last = phone.act(view, "resign").ok(201)["seq"]
    hustings.tokens._delete(ada.id, named["token_id"])
    for reader, shown in ((ada, named), (arbiter, named), (ben, None), (api, None)):
        found = case(reader, view, seq)
        assert [found["sent_with"], found["refusals"][0]["sent_with"]] == [shown, shown]
        assert case(reader, view, last)["sent_with"] == shown
        assert (named["token_id"] in str(found)) == bool(shown)
    assert case(ada, view, seq, as_="spectator")["sent_with"] is None
    assert named["token_id"].encode() not in ada.get(at(view, "export")).body


def test_a_note_is_kept_for_each_change_of_token_and_a_name_once(hustings, ada, ben, view):
    (phone, by_phone), (bot, by_bot) = with_token(ada, "phone"), with_token(ada, "bot")
    sent = [(phone, "pause"), (phone, "abandon"), (bot, "pause"), (phone, "abandon")]
    seqs = [propose(player, view, kind) for player, kind in sent]
    play(phone.view(view), phone, ben, until=lambda view: view["seq"] > 30)
    found = [case(ada, view, seq)["sent_with"] for seq in seqs]
    assert found == [by_phone, by_phone, by_bot, by_phone]
    notes = hustings.commands.side_streams.read(view["id"], "senders")
    assert [note.get("name") for note in notes] == ["phone", "bot", None, "first"]


def test_a_token_from_release_1_is_named(hustings, ada, view):
    phone, named = with_token(ada, "phone")
    for key in list(hustings.tokens.keys_of(ada.id))[1:]:
        held = orjson.loads(hustings.store.redis.get(key))
        hustings.store.redis.set(key, orjson.dumps({k: held[k] for k in held if k != "name"}))
    assert case(ada, view, phone.move(view)["seq"])["sent_with"] == named


def test_a_restore_never_blames_a_token_for_an_event_that_it_lost(hustings, ada, view, tmp_path):
    (phone, by_phone), (bot, _) = with_token(ada, "phone"), with_token(ada, "bot")
    kept, store, file = propose(phone, view, "pause"), hustings.store, tmp_path / "backup"
    # This comes once the log has been read, so the backup has its note and not its event.
    backup.back_up(store, hustings.commands.keyring, file, lambda _: propose(bot, view, "abandon"))
    store.redis.flushall()
    restore.restore(store, tmp_path / "keys", file, lambda _: None)
    assert len(hustings.commands.side_streams.read(view["id"], "senders")) == 2
    seqs = [kept, propose(phone, view, "abandon")]
    assert [case(ada, view, seq)["sent_with"] for seq in seqs] == [by_phone, by_phone]


@pytest.mark.parametrize(
    "change", [{"move": {"type": "cheat"}}, {"move": 1.5}, {"decision": None}, {"x" * 9000: 1}]
)
def test_an_invalid_move_is_in_the_case_file(ada, ben, cat, view, change):
    for player in (cat, *[ada] * (REFUSALS_KEPT + 1)):
        assert player.act(view, "moves", **answer(view) | change).status in (403, 422)
    seq = ada.move(view)["seq"]
    refusals = case(ada, view, seq)["refusals"]
    assert [each["code"] for each in refusals] == ["invalid"] * REFUSALS_KEPT
    assert orjson.dumps(change).decode()[1:-1][:100] in refusals[0]["sent"]
    assert refusals[0]["sent_with"]["name"] == "first"
    assert len(str(refusals[0])) < 2000
    assert case(ben, view, seq)["refusals"] is None


def test_an_invalid_move_out_of_turn_goes_with_the_seats_next(ada, ben, view):
    ben.act(view, "moves", move={"type": "cheat"}).problem(422, "invalid")
    ada.move(view)
    [refusal] = case(ben, view, ben.move(ben.view(view))["seq"])["refusals"]
    assert refusal["code"] == "invalid"
