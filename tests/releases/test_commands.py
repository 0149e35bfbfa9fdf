"""Commands and settings keep all that each release had, and the checks notice a loss."""

import copy

import click
import pytest

from service.cli import main
from tests.releases import frozen
from tests.releases.commands import command_losses, describe, setting_losses

every_release = pytest.mark.parametrize("release", frozen.RELEASES, ids=lambda each: each.name)


@every_release
def test_the_commands_have_lost_nothing(release):
    assert list(command_losses(frozen.read(release, "commands.json"), describe(main))) == []


@every_release
def test_the_settings_have_lost_nothing(release):
    assert list(setting_losses(frozen.read(release, "settings.json"))) == []


def test_a_real_command_without_its_flag_is_found(monkeypatch):
    verify = copy.copy(main.commands["verify"])
    verify.params = [each for each in verify.params if "--keys" not in each.opts]
    monkeypatch.setitem(main.commands, "verify", verify)
    monkeypatch.delitem(main.commands["player"].commands, "enable")
    assert list(
        command_losses(frozen.read(frozen.RELEASES[0], "commands.json"), describe(main))
    ) == [
        "hustings player enable: is gone",
        "hustings verify --keys: is gone",
    ]


def flag(**more):
    return click.Option(["--flag"], **more)


@pytest.mark.parametrize(
    ("old", "new", "loss"),
    [
        (flag(), flag(required=True), "--flag: is now required"),
        (flag(is_flag=True), flag(), "--flag: takes another number of values"),
        (flag(multiple=True), flag(), "--flag: cannot be repeated"),
        (flag(type=click.Choice("ab")), flag(type=click.Choice("a")), "--flag: has fewer choices"),
        (flag(type=int), flag(type=click.IntRange(max=9)), "--flag: has a narrower range"),
        (flag(envvar="NAME"), flag(), "--flag: no longer reads NAME"),
        (click.Argument(["file"]), flag(), "argument 1: is gone"),
    ],
)
def test_a_narrower_parameter_is_found(old, new, loss):
    before, after = (describe(click.Command("any", params=[each])) for each in (old, new))
    assert list(command_losses(before, after)) == [f"hustings {loss}"]


def test_a_setting_that_is_gone_or_narrower_is_found():
    assert list(setting_losses({"HUSTINGS_COLOUR": "red", "HUSTINGS_SIGN_UP": "invited"})) == [
        "HUSTINGS_COLOUR: is gone",
        "HUSTINGS_SIGN_UP: refuses invited",
    ]
