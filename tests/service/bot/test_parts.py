"""The parts of `hustings bot` that need no service."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from service.bot import BotError, api
from service.bot.chooser import Chooser
from service.bot.folder import BotFolder, Request
from tests.lossy import serving
from tests.running import wait_until


def test_receipts_survive_a_repeat_and_a_line_that_was_cut_off(tmp_path):
    folder = BotFolder(tmp_path)
    file = folder.receipts / "m.jsonl"
    folder.keep_receipt("m", {"seq": 1, "kind": "move"})
    file.write_bytes(file.read_bytes() + b'{"se')
    folder.keep_receipt("m", {"kind": "move", "seq": 1})
    folder.keep_receipt("m", {"seq": 2})
    assert file.read_text() == '{"kind":"move","seq":1}\n{"seq":2}\n'


def test_the_key_and_the_last_request_outlive_the_process(tmp_path):
    first, request = BotFolder(tmp_path / "bot"), Request("moves", {"move": {}}, "once")
    first.save_request("m", request)
    with pytest.raises(BotError, match="already playing"):
        BotFolder(tmp_path / "bot")
    key = first.key.jwk
    first._lock.close()
    again = BotFolder(tmp_path / "bot")
    assert (again.key.jwk, again.unfinished(), again.last_request("m")) == (key, ["m"], request)
    assert (tmp_path / "bot").stat().st_mode & 0o077 == 0


def test_the_soonest_deadline_is_answered_first():
    asked = []

    def function(view):
        asked.append(view["decision"]["deadline"])
        if len(asked) == 3:
            chooser.stop(BotError())
        return view["decision"]

    chooser, decisions = Chooser("mine", function), [{"deadline": each} for each in "231"]
    with ThreadPoolExecutor(3) as pool:
        moves = pool.map(chooser.choose, [{"decision": each} for each in decisions])
        wait_until(lambda: chooser._queue.qsize() == 3)
        with pytest.raises(BotError):
            chooser.run()
    assert (asked, list(moves)) == (["1", "2", "3"], decisions)


def test_a_server_that_never_answers_is_given_up(monkeypatch):
    monkeypatch.setattr(api, "START_SECONDS", 0)
    with serving(lambda _: None) as port, pytest.raises(BotError, match="No answer from"):
        api.Api(f"http://127.0.0.1:{port}").get("/games")
