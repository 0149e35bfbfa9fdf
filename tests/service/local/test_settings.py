from dataclasses import fields, replace
from pathlib import Path

import pytest

from service.settings import Settings, SettingsError


def test_a_flag_beats_a_variable_and_a_variable_beats_the_default():
    variables = {"HUSTINGS_PORT": "81", "HUSTINGS_HOST": "::1", "HUSTINGS_PARTITIONS": ""}
    settings = Settings.from_environment(variables, port=0, host=None)
    assert (settings.port, settings.host, settings.partitions) == (0, "::1", 16)


def test_the_queue_follows_the_redis_url_unless_it_has_its_own():
    assert replace(Settings(), redis_url="unix:///a").queue_url == "unix:///a"
    apart = Settings.from_environment({"HUSTINGS_QUEUE_URL": "unix:///b"})
    assert replace(apart, redis_url="unix:///a").queue_url == "unix:///b"


def test_a_child_process_reads_the_same_settings():
    settings = Settings.from_environment({"REDIS_URL": "unix:///a"}, data="here", bot_workers=5)
    assert settings.data == Path.cwd() / "here"
    assert Settings.from_environment(settings.environment()) == settings


@pytest.mark.parametrize("text", ["eighty", "-1", "65536", "8.0", "9" * 5000], ids=lambda t: t[:6])
def test_a_bad_value_is_named_with_what_is_wanted(text):
    with pytest.raises(SettingsError, match="HUSTINGS_PORT must be a whole number from 0 to 65535"):
        Settings.from_environment({"HUSTINGS_PORT": text})
    with pytest.raises(SettingsError, match="--port must be"):
        Settings.from_environment({}, port=text)


def test_a_password_is_never_repeated():
    with pytest.raises(SettingsError, match="REDIS_URL must be") as refusal:
        Settings.from_environment({"REDIS_URL": "http://:sesame@localhost"})
    assert "sesame" not in str(refusal.value)
    assert "sesame" not in repr(Settings(redis_url="redis://:sesame@localhost"))


def test_the_manual_lists_every_setting():
    docs = Path(__file__).parents[3] / "docs"
    manual = (docs / "running.md").read_text() + (docs / "limits.md").read_text()
    variables = [each.metadata["variable"] for each in fields(Settings)]
    assert [name for name in variables if f"`{name}`" not in manual] == []
