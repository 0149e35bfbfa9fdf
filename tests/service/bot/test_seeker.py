"""What `--seek` does when its seek still names a match that it saw cancelled.

Only a failover at one exact moment causes that, so the server's replies are given here.
"""

from types import SimpleNamespace

import pytest

from service.bot.api import Reply
from service.bot.folder import BotFolder
from service.bot.seeker import Seeker

FIRST, SECOND, STARTED_AT = "a" * 26, "b" * 26, "2026-03-01T12:00:00.000Z"


@pytest.mark.parametrize(
    ("started_at", "expected"), [(None, [FIRST, FIRST]), (STARTED_AT, [FIRST, SECOND])]
)
def test_it_goes_back_to_a_match_only_if_that_had_lapsed(tmp_path, started_at, expected):
    ids, played = iter([FIRST, SECOND]), []
    ends = iter([{"status": "cancelled", "started_at": started_at}, {"status": "finished"}])

    def get(path, **_):
        _, kind, name = path.split("/")
        # Each seek's match has the seek's own id.
        return Reply(200, {"status": "matched", "match": name} if kind == "seeks" else next(ends))

    api = SimpleNamespace(get=get, request=lambda *_: Reply(201, {"id": next(ids)}))
    player = SimpleNamespace(api=api, folder=BotFolder(tmp_path))
    Seeker(player, {"game": "cubicles"}, matches=1).run(played.append)
    assert played == expected
