import pytest

from events.match import disputes, play
from games import registry
from tests.exports import digest, exported, verified
from tests.matches import ADA, in_memory


def voided(game, **how):
    pending = in_memory(game=game)
    play.resign(pending, 0)
    filed = disputes.file(pending, ADA, 1, digest("words"))["seq"]
    disputes.rule(pending, "arbiter", filed, "upheld", "void", None, digest("grounds"), **how)
    return pending


def ranks(pending):
    return sorted(place["rank"] for place in pending.match.result["standings"])


@pytest.mark.parametrize("game", registry.every_version(), ids=lambda g: f"{g.key}-{g.version}")
def test_nobody_is_ahead_in_a_void_match(game):
    pending = voided(game)
    assert (ranks(pending), pending.events[-1]["v"]) == ([1, 1], 2)
    assert verified(exported(pending)).sound


def test_a_match_that_release_1_voided_still_verifies():
    pending = voided(registry.find("cubicles", 1), as_release_1=True)
    assert (ranks(pending), pending.events[-1]["v"]) == ([1, 2], 1)
    assert verified(exported(pending)).sound
