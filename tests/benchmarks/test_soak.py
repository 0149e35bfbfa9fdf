import pytest

from games import registry
from tests.benchmarks.soak import never_seen, soak


@pytest.mark.parametrize("game", registry.newest(), ids=registry.keys())
def test_a_few_matches_of_each_variant_end_with_everything_accounted_for(game):
    tallies = [soak(game.key, variant, 2) for variant in game.variants]
    assert [tally.endings.total() for tally in tallies] == [2] * len(game.variants)
    assert len(never_seen(game, tallies)["cards"]) < len(game.cards) / 2
