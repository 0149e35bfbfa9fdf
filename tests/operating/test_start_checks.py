"""A Redis, a URL or an ACL user that would fail later is refused at start-up."""

import subprocess
from contextlib import contextmanager

import pytest
import redis

from events.store import Store, permissions
from events.store.urls import option_fault
from service.cli import start_checks
from service.local import StartError, redis_program
from tests.manual import DOCS
from tests.operating.playing import play_and_resign
from tests.redises import answers, free_port, redis_with
from tests.running import ONE_OF_EACH, Running, refusal, wait_until
from tests.service.client import at, over_the_wire, wanted
from tests.service.listening import events_until, listening


@pytest.fixture
def admin(tmp_path):
    with redis_with(tmp_path / "redis", port=(port := free_port()), appendfsync="always"):
        wait_until(lambda: answers(redis.Redis("127.0.0.1", port)))
        yield Store(f"redis://127.0.0.1:{port}")


def user(admin, rule):
    admin.redis.execute_command("ACL", "SETUSER", "h", "reset", "on", ">sesame", *rule.split())
    return admin.url.replace("//", "//h:sesame@")


@contextmanager
def nothing_denied(admin):
    try:
        yield
    finally:
        entries = admin.redis.execute_command("ACL", "LOG", 100)
        denied = {entry[entry.index(b"object") + 1] for entry in entries}
        # The service does without CLIENT and CONFIG.
        assert not {name for name in denied if not name.startswith((b"client|", b"config|"))}


@pytest.mark.parametrize(
    ("rule", "lacks"),
    [
        ("~* +@all", "the channels feed, due"),
        ("~* &feed &due &outbox &match:* +@all", "the channels turn:0:0, inbox:0"),
        ("~* &* +@all -xadd", "the commands XADD."),
        ("~* &* +@all -publish", "the commands PUBLISH."),
        ("~* &* +@all -set", "the commands SET."),
        ("~store ~ledger:* ~ratings:* ~log:* &* +@all", "the keys feed:"),
        ("%R~* &* +@all", "the keys store"),
    ],
)
def test_what_an_acl_user_lacks_is_named(admin, rule, lacks):
    with pytest.raises(StartError) as refused:
        start_checks.check_permissions(Store(user(admin, rule)))
    assert f"may not use {lacks}" in str(refused.value)


@pytest.mark.thorough
@pytest.mark.parametrize("variable", ["REDIS_URL", "HUSTINGS_QUEUE_URL"])
@pytest.mark.parametrize("denied", ["rpush", "info", "eval"])
def test_such_a_user_gets_one_line(admin, tmp_path, variable, denied):
    env = {"REDIS_URL": admin.url, variable: user(admin, f"~* &* +@all -{denied}")}
    line = refusal("work", "--data", tmp_path, **env)
    assert (denied in line.lower(), "sesame" in line) == (True, False)


def test_the_manuals_rule_passes(admin):
    assert permissions.RULE in (DOCS / "running.md").read_text()
    start_checks.check_permissions(Store(url := user(admin, permissions.RULE)))
    start_checks.check_queues(url)


@pytest.mark.thorough
def test_a_user_that_passes_is_never_denied(admin, tmp_path):
    """If this fails after a change, add the command or channel that it names to `permissions`."""
    calls = [each.split() for each in permissions.COMMANDS + permissions.QUEUE_COMMANDS]
    # No more than is checked, so that this also holds for any other rule that passes.
    checked = [f"+script|{call[1]}" if call[0] == "SCRIPT" else f"+{call[0]}" for call in calls]
    checked += [f"&{each.replace(':0', ':*')}" for each in permissions.CHANNELS]
    url = user(admin, " ".join(["~*", *checked]))
    settings = ONE_OF_EACH | {"REDIS_URL": url, "HUSTINGS_METRICS_TOKEN": "m"}
    with nothing_denied(admin), Running(tmp_path, settings) as service:
        ada = over_the_wire(service.url).sign_up()
        lapsed = ada.create("me", "bot", clock={"move_seconds": 1, "forfeit_after": 1})
        match = ada.request(
            "POST", "/v1/matches", wanted("me", "bot"), {"Idempotency-Key": "k"}
        ).ok(201)
        with listening(service.url, ada, at(match, "stream"), last=0) as stream:
            events_until(stream, play_and_resign(match, ada)["seq"])
        ada.act(match, "messages", text="Hello.").ok(201)
        ada.act(match, "disputes", seq=1, reason="Why?").ok(201)
        wait_until(lambda: len(ada.matches(status="finished")) == len([match, lapsed]))
        assert ada.request("GET", "/metrics", headers={"Authorization": "Bearer m"}).status == 200
        for command in (["rebuild"], ["player", "disable", ada.id], ["backup", "file"]):
            assert service.run(*command).returncode == 0
        assert service.stop() == 0
        admin.redis.flushall()
        assert service.run("restore", "file").returncode == 0


@pytest.mark.thorough
@pytest.mark.parametrize("variable", ["REDIS_URL", "HUSTINGS_QUEUE_URL"])
def test_a_sentinel_as_a_plain_address(tmp_path, redis_url, variable):
    (tmp_path / "conf").write_text(f"bind 127.0.0.1\nport {(port := free_port())}\nlogfile log\n")
    with subprocess.Popen([redis_program.find(), "conf", "--sentinel"], cwd=tmp_path) as sentinel:
        try:
            wait_until(lambda: answers(redis.Redis("127.0.0.1", port)))
            for database in (0, 2):
                env = {"REDIS_URL": redis_url, variable: f"redis://127.0.0.1:{port}/{database}"}
                line = refusal("work", "--data", tmp_path, **env)
                assert "redis+sentinel://HOST:PORT,HOST:PORT/NAME" in line
        finally:
            sentinel.kill()


@pytest.mark.thorough
@pytest.mark.parametrize("variable", ["REDIS_URL", "HUSTINGS_QUEUE_URL"])
def test_a_bad_option_gets_one_line(tmp_path, redis_url, variable):
    env = {"REDIS_URL": redis_url, variable: f"{redis_url}?decode_responses=true"}
    assert f"{variable} sets `decode_responses`" in refusal("work", "--data", tmp_path, **env)


@pytest.mark.parametrize(
    ("url", "said"),
    [
        ("redis://h?socket_timout=1", "The nearest is `socket_timeout`"),
        ("redis://h?protocol=3", "must be 2"),
        ("redis://h?ssl_ca_certs=f", "needs rediss://"),
        ("redis://h?sentinel_password=sesame", "unknown option `sentinel_password`"),
        ("redis://:open?sesame=1@h", "write ? as %3F"),
    ],
)
def test_what_is_wrong_with_an_option_is_said_and_no_password(url, said):
    assert said in option_fault(url)
    assert "sesame" not in option_fault(url)


def test_good_options_pass():
    assert option_fault("rediss+sentinel://a,b/m?sentinel_password=p&ssl_ca_certs=f") is None
    assert option_fault("unix:///s?db=2&password=p&socket_timeout=1") is None


def test_a_skipped_sync_is_warned_of(admin):
    assert admin.warnings() == []
    admin.redis.config_set("no-appendfsync-on-rewrite", "yes")
    [warning] = admin.warnings()
    assert "set no-appendfsync-on-rewrite to no" in warning
