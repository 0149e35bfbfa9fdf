"""The manual's pages on proof, and the commands that work on a running service."""

import gzip
import json
import re
import subprocess

import pytest

from events.match import chance
from events.verify.redecide import COMMANDS
from games import registry
from tests.auditing.operator import run
from tests.exports import ENTROPY, exported, verified
from tests.forgeries import FORGERIES
from tests.forgeries.forks import honest_fork
from tests.forgeries.tools import Forgery
from tests.manual import DOCS, follow, needs
from tests.matches import SEED
from tests.recorded.record import FOLDER, RECORDINGS
from tests.running import Running, wait_until
from tests.service.client import at, over_the_wire, play


@pytest.mark.thorough
@needs("curl", "jq")
def test_the_walk_through(service, tmp_path):
    said = follow("auditing.md", service, tmp_path)
    assert said.count("The receipt agrees with event") == 2
    assert len(re.findall(r"^Draw \d+ is 0x", said, re.MULTILINE)) == 3
    assert "\nrejected\nmatch.jsonl: sound." in said
    assert "Every receipt given (3) agrees" in said
    assert "Ada Audits disputes event 5." in said


def node(file, tmp_path):
    (tmp_path / "match.jsonl").write_bytes(file)
    command = ["node", DOCS / "examples" / "verify.mjs", tmp_path / "match.jsonl"]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@needs("node")
@pytest.mark.parametrize("game", registry.newest(), ids=registry.keys())
def test_the_node_script_checks_a_real_export(service, tmp_path, game):
    ada = over_the_wire(service.url).sign_up()
    match = ada.create(ada, "bot", game=game)
    ada.join(match, entropy=ENTROPY)
    ada.act(match, "resign").ok(201)
    file = ada.get(at(match, "export")).body
    assert "the signature and the first shuffle hold" in node(file, tmp_path).stdout
    assert "seq 2" in node(file.replace(b"abab", b"cdcd"), tmp_path).stderr
    head = file.rindex(b'"kind":"head"')
    assert "signature" in node(file[:head] + b'"more":1,' + file[head:], tmp_path).stderr


@needs("node")
def test_the_node_script_takes_a_recorded_match_and_a_fork(tmp_path):
    assert node(exported(honest_fork()), tmp_path).returncode == 0
    file = gzip.decompress((FOLDER / next(iter(RECORDINGS))).read_bytes())
    assert node(file, tmp_path).returncode == 0


@needs("node")
def test_the_node_script_passes_no_forgery_without_saying_what_it_left_out(tmp_path):
    forgeries = {name: make() for name, make in FORGERIES.items()}
    for name, forged in forgeries.items():
        (tmp_path / name).write_bytes(forged.file)
    command = ["node", DOCS / "examples" / "verify.mjs", *FORGERIES, "absent"]
    done = subprocess.run(command, capture_output=True, text=True, check=False, cwd=tmp_path)
    said = dict(line.split(": ", 1) for line in (done.stdout + done.stderr).splitlines())
    assert (done.returncode, said.keys()) == (1, {*FORGERIES, "absent"})
    for name, forged in forgeries.items():
        left_out = {
            "against the rules": forged.needs_rules,
            "receipts": forged.receipts,
            "whose key": forged.keys != Forgery.keys,
        }
        _, _, not_checked = said[name].partition("Not checked:")
        excused = any(needed and words in not_checked for words, needed in left_out.items())
        assert excused or said[name].startswith(("NOT SOUND", "CANNOT BE CHECKED")), name
    assert node(forgeries["a_file_with no head head is missing"].file, tmp_path).returncode == 2


def test_the_formats_page_has_every_event_type_and_true_vectors():
    page, key = (DOCS / "log-format.md").read_text(), chance.match_key(SEED, [ENTROPY, None])
    dice = chance.SeededChance(key)
    vectors = [
        *(chance.commitment(SEED), chance.salt(SEED, 7), key.hex()),
        *(f"{dice.number(n):016x}" for n in range(4)),
        ", ".join(str(dice.roll(6)) for _ in range(4)),
        " ".join(chance.SeededChance(key).shuffled("abcde")),
    ]
    assert [each for each in (*vectors, *COMMANDS) if f"`{each}`" not in page] == []


def test_export_goes_on_where_it_stopped(service, tmp_path):
    ada = over_the_wire(service.url).sign_up()
    matches = [ada.create("me", "bot", visibility=seen) for seen in ("public", "public", "private")]
    last = [ada.act(match, "resign").ok(201)["seq"] for match in matches]

    def fetch(*more):
        def listed():
            return [match["seq"] for match in ada.matches(player=ada.id)[::-1]]

        wait_until(lambda: listed() == last)
        done = run("export", str(tmp_path), "--server", service.url, "--player", ada.id, *more)
        assert (done.exit_code, "Fetching" in done.stderr) == (0, True)
        return done.stdout.split(";")[0]

    assert fetch() == "Fetched 2"
    assert fetch("--token", ada.token) == "Fetched 1"
    last[0] = ada.act(matches[0], "disputes", seq=1, reason="Late.").ok(201)["filed_seq"]
    (tmp_path / f"{matches[1]['id']}.jsonl").write_text("cut")
    assert [fetch(), fetch()] == ["Fetched 2", "Fetched 0"]
    assert [verified(file.read_bytes(), keys=None).sound for file in tmp_path.glob("*.jsonl")] == [
        True
    ] * 3
    wrong = service.run("export", tmp_path, "--server", service.url, "--game", "chess")
    assert (wrong.returncode, "no such game" in wrong.stderr) == (1, True)


@pytest.mark.thorough
def test_rebuilding_and_a_new_key_leave_a_running_match_whole(tmp_path):
    with Running(tmp_path) as service:
        ada = over_the_wire(service.url).sign_up()
        view = play(ada.create("me", "bot"), ada, None, until=lambda view: view["decision"])
        bots = ada.create("bot", "bot", bot_delay_ms=20)
        receipts = [ada.move(view)["receipt"]]
        new_key = service.run("keys", "rotate").stdout.strip()
        assert "Rebuilt the projections of 2 matches." in service.run("rebuild").stdout
        play(ada.view(view), ada, None)
        receipts.append(ada.get(at(view, "head")).ok())
        assert receipts[0]["key_id"] != receipts[1]["key_id"] == new_key
        wait_until(lambda: len(ada.matches(status="finished")) == 2)
        keys = json.loads(ada.get("/v1/keys").body)["keys"]
        for match in (view, bots):
            assert verified(ada.get(at(match, "export")).body, receipts, keys).sound
