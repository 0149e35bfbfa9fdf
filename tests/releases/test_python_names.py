"""The Python that each release offered is still there, and the check notices a loss."""

import pytest

from games.game import Game
from service.wiring import Hustings
from tests.releases import frozen
from tests.releases.python_names import describe_names, parameter_losses, python_losses

# Only release 1's internal `Draft`, which had applied the effects itself, could pass this.
NEVER_OFFERED = {"events.match:Match.apply: no longer takes played"}


@pytest.mark.parametrize("release", frozen.RELEASES, ids=lambda each: each.name)
def test_the_offered_python_has_lost_nothing(release):
    assert set(python_losses(frozen.read(release, "python.json"))) - NEVER_OFFERED == set()


def test_a_name_that_is_gone_is_found(monkeypatch):
    old = describe_names(["service.wiring:Hustings", "games.registry:find"]) | {"games.old:x": ""}
    monkeypatch.delattr(Hustings, "run")
    monkeypatch.delattr("games.registry.find")
    assert list(python_losses(old)) == [
        "games.registry:find: is gone",
        "service.wiring:Hustings.run: is gone",
        "games.old:x: is gone",
    ]


def test_a_hook_that_has_lost_its_default_is_found(monkeypatch):
    old = describe_names(["games.game:Game"])
    monkeypatch.setattr(Game, "__abstractmethods__", Game.__abstractmethods__ | {"leave"})
    assert list(python_losses(old)) == [
        "games.game:Game.leave: must now be written by every subclass"
    ]


@pytest.mark.parametrize(
    ("old", "new", "losses"),
    [
        ("(a, *, b, c=)", "(a, b=, d=, *, c=)", []),
        ("(a, b)", "(a)", ["no longer takes b"]),
        ("(a, *rest)", "(a)", ["no longer takes *rest"]),
        ("(a, b=)", "(a, c=, b=)", ["takes b in another position"]),
        ("(a, b=)", "(a, *, b=)", ["takes b in another position"]),
        ("(a, b=)", "(a, b, *, c)", ["now requires b", "now requires c"]),
        ("(self)", "", ["is no longer a function or a class"]),
    ],
)
def test_a_call_that_no_longer_fits_is_found(old, new, losses):
    assert list(parameter_losses(old, new)) == losses
