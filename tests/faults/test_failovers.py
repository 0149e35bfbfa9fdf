import pytest

from tests.faults import failovers

pytestmark = [pytest.mark.thorough, pytest.mark.parametrize("name", failovers.DEPLOYMENTS)]


def test_every_kind_of_failover_loses_nothing(name, tmp_path):
    kinds = [*failovers.FAILOVERS, ("freeze", "replica")]
    found, tally = failovers.weather_on(name, tmp_path, len(kinds), kinds=kinds)
    assert found == []
    assert tally["failovers"] == len(failovers.FAILOVERS)
    assert min(tally["receipts"], tally["credits"]) > 0


def test_the_loss_is_caught_when_no_replica_is_waited_for(name, tmp_path):
    kinds = [("fail_over", "lagging"), ("fail_over", "frozen")]
    found, _ = failovers.weather_on(name, tmp_path, len(kinds), kinds=kinds, waiting=False)
    caught = [each for each in found if "does not verify" in each and "signed a receipt" in each]
    assert len(caught) >= len(kinds), found
