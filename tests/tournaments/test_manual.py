"""The organisers' page."""

import pytest

from tests.manual import follow, needs


@pytest.mark.thorough
@needs("curl", "jq")
def test_its_commands_run_a_tournament_and_check_it(service, tmp_path):
    said = follow("tournaments.md", service, tmp_path)
    assert said.startswith("Absent Ann\n")
    assert "\ntrue\nremoved\nfalse\nfinished\n1 " in said
    assert "\n3 Absent Ann 2\n" in said
    assert "finished: Spring cup\nRank  Points  Player\n   1 " in said
    assert "Every match that is over (1) is sound" in said
