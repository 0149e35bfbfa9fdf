"""`hustings verify` and `hustings replay`, on files as people save them."""

import gzip
import json
from functools import cache

import pytest
from click.testing import CliRunner

from events.proof import receipts
from events.verify import parsing
from games import registry
from service.cli import main
from tests.exports import KEY, exported, played


@cache
def match():
    game = registry.find("campaign-secrets")
    return played(game, game.variants[0])


def lines():
    return exported(match()).splitlines(keepends=True)


def pretty(file):
    values = (dict(reversed(json.loads(line).items())) for line in file.splitlines())
    return "\n".join(json.dumps(value, indent=2) for value in values).encode()


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=None, **files):
        for name, content in files.items():
            raw = content if isinstance(content, bytes) else json.dumps(content).encode()
            (tmp_path / name).write_bytes(raw)
        return CliRunner().invoke(main, arguments, input=stdin, catch_exceptions=False)

    return run


SAVED = {
    "crlf": lambda file: file.replace(b"\n", b"\r\n"),
    "bom": lambda file: b"\xef\xbb\xbf" + file,
    "utf-16": lambda file: file.decode().encode("utf-16"),
    "utf-16-be": lambda file: file.decode().encode("utf-16-be"),
    "blank lines": lambda file: b"\n" + file.replace(b"\n", b"\n \n"),
    "no last newline": bytes.rstrip,
    "pretty and reordered": pretty,
    "one list": lambda file: b"[" + b",".join(file.splitlines()) + b"]",
    "gzip": gzip.compress,
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_a_saved_export_verifies_from_a_file_or_standard_input(run, save):
    file = save(exported(match()))
    for done in (run("verify", "saved", saved=file), run("verify", "-", stdin=file)):
        assert (done.exit_code, done.stderr) == (0, "")
        assert f"The chain of {match().match.seq} events is whole" in done.stdout


def test_it_says_what_it_did_not_prove(run):
    file, receipt = exported(match()), receipts.for_move(KEY, match().events[9])
    assert "the signer was not checked" in run("verify", "file", file=file).stdout
    given = {"keys": {"keys": [KEY.jwk]}, "reply": {"seq": 10, "receipt": receipt}}
    done = run("verify", "file", "--json", "--keys", "keys", "--receipt", "reply", **given)
    report = json.loads(done.stdout)
    assert (done.exit_code, report["sound"], report["signer_checked"]) == (0, True, True)
    assert "Every receipt given (1) agrees with the log." in report["proved"]
    assert any("practice" in line for line in report["not_proved"])
    assert run("verify", "file", "--receipt", "r", r=receipt | {"match": "other"}).exit_code == 2
    assert run("verify", "file", "--keys", "reply").exit_code == 2


def swapped(rows):
    rows[20], rows[21] = rows[21], rows[20]


TAMPERED = {
    "edited": (lambda rows: rows.__setitem__(20, rows[20].replace(b"2026", b"2027", 1)), 20),
    "missing": (lambda rows: rows.pop(20), 20),
    "moved": (swapped, 20),
    "doubled": (lambda rows: rows.insert(20, rows[20]), 21),
    "first missing": (lambda rows: rows.pop(1), 1),
    "last missing": (lambda rows: rows.pop(-2), None),
    "signature": (lambda rows: rows.append(rows.pop().replace(b"2026", b"2027")), None),
}


@pytest.mark.parametrize(("tamper", "seq"), TAMPERED.values(), ids=TAMPERED)
def test_tampering_is_named_by_its_seq(run, tamper, seq):
    rows, seq = lines(), seq or match().match.seq
    tamper(rows)
    done = run("verify", "good", "bad", good=exported(match()), bad=b"".join(rows))
    assert done.exit_code == 1
    assert f"bad: NOT SOUND at seq {seq}. " in done.stdout
    assert json.loads(run("verify", "bad", "--json").stdout)["bad_seq"] == seq
    assert run("replay", "bad").exit_code == 1


UNREADABLE = {
    "empty": (lambda: b"", "Line 1: the file is empty"),
    "cut in a line": (lambda: b"".join(lines()[:10])[:-30], "cut off in line 10"),
    "cut after a line": (lambda: b"".join(lines()[:10]), "cut off after line 10"),
    "cut gzip": (lambda: gzip.compress(exported(match()))[:500], "gzip file is cut off"),
    "html": (lambda: b"<!doctype html>\n<p>Hello", "no JSON in line 1"),
    "picture": (lambda: b"\x89PNG\r\n\x1a\n", "Line 1 is not UTF-8"),
    "problem": (lambda: b'{"code": "not-found", "detail": "Gone\\u001b[2J"}', "server: Gone\\x1b"),
    "newer": (lambda: lines()[0].replace(b'"version":2', b'"version":3'), "version 3"),
    "twice": (lambda: b"".join(lines()) * 2, "follows the signed head"),
    "repeated field": (lambda: lines()[0] + b'{"seq":1,"seq":2}', "Line 2 cannot be read"),
    "deep": (lambda: lines()[0] + b"[" * 100_000, "Line 2 is nested too deep"),
    "endless": (lambda: lines()[0] + b"{}" * 200_000, "more than 100,000"),
    "bomb": (lambda: gzip.compress(b" " * (parsing.LARGEST_FILE + 1), 1), "over 64 MB"),
}


@pytest.mark.parametrize(("make", "cause"), UNREADABLE.values(), ids=UNREADABLE)
def test_a_cut_or_foreign_file_gets_its_line_and_cause(run, make, cause):
    done = run("verify", "file", file=make())
    assert (done.exit_code, done.stdout) == (2, "")
    assert cause in done.stderr
    assert run("replay", "file").exit_code == run("verify", "absent").exit_code == 2


def test_replay_tells_every_event_and_a_seat_only_what_it_saw(run):
    whole = run("replay", "file", file=exported(match())).stdout.splitlines()
    assert len(whole) == 1 + match().match.seq
    assert whole[-1].endswith("is upheld. Ada wins the match.")
    told = [run("replay", "file", "--as", who).stdout for who in ("referee", "1", "spectator")]
    assert len(told[0]) > len(told[1]) > len(told[2])
    assert run("replay", "file", "--as", "2").exit_code == 2


def test_names_cannot_send_control_codes(run):
    file = exported(match(), {"ada": "A\x1b[2J\nda\u202e\x9b", "ben": "李雷"})
    told = run("replay", "file", file=file).stdout
    assert "A\\x1b[2J\\nda\\u202e\\x9b, 李雷" in told
    assert told.replace("\n", "").isprintable()
