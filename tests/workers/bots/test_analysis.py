"""The analysis of a finished match."""

import pytest

from events.match import play, schedule
from games import registry
from tests.matches import in_memory
from workers.bots.analysis import analyse
from workers.bots.levels import answer
from workers.bots.search import Search


@pytest.mark.parametrize("game", registry.newest(), ids=registry.keys())
def test_every_move_has_chances_and_the_last_are_the_result(game):
    pending = in_memory("bot:heuristic", "bot:heuristic", game=game)
    while tasks := schedule.bot_tasks(pending.match):
        ask = tasks[0].ask
        play.move(pending, "bot", ask.seat, answer(pending.match, ask, Search(1)))
    positions = analyse(pending.events)
    played = [e["seq"] for e in pending.events if e["type"] in ("match.started", "move.made")]
    assert [position["seq"] for position in positions] == played
    assert all(sum(position["chances"]) == pytest.approx(1, abs=1e-3) for position in positions)
    [winner] = pending.match.result["winners"]
    assert positions[-1]["chances"][winner] == 1
