"""Old matches still open and verify, whatever has changed since."""

import hashlib
from dataclasses import replace

import pytest

from events.store import Store
from events.store.referee import Referee
from events.verify.parsing import Unreadable
from games import registry
from games.edition import Edition
from tests.exports import exported, played, verified
from tests.matches import logged, play_on, started
from tests.recorded.record import FOLDER, RECORDINGS, released


@pytest.mark.parametrize("name", RECORDINGS)
def test_a_recorded_match_verifies(name):
    report = verified((FOLDER / name).read_bytes())
    assert (report.sound, report.bad_seq, report.why) == (True, None, None)
    assert report.events > 50


def test_released_recordings_never_change():
    found = {name: hashlib.sha256((FOLDER / name).read_bytes()).hexdigest() for name in released()}
    assert found == released()


def test_a_rules_fix_leaves_a_running_match_under_its_own_version(redis_url, monkeypatch):
    old = registry.find("cubicles")
    following = old.version + 1
    match = started(Referee(Store(redis_url)), game=old)
    edition = Edition.read("games.cubicles", old.version)
    dearer = [card | {"cost": 1} if "cost" in card else card for card in edition.card_file["card"]]
    fixed = replace(edition, version=following, card_file={"card": dearer})
    with monkeypatch.context() as patch:
        patch.setattr(Edition, "read", lambda *_: fixed)
        new = type(old)(version=following)
        patch.setitem(registry._GAMES, old.key, {old.version: old, following: new})
        referee = Referee(Store(redis_url))
        match = play_on(referee, referee.load(match.id))
        assert (registry.find(old.key), match.game) == (new, old)
        assert referee.replay(match.id).state == match.state
        assert verified(exported(_Whole(match, logged(referee, match)))).sound
        newer = exported(played(new, new.variants[0]))
        assert verified(newer).sound
    with pytest.raises(Unreadable, match=f"no rules version {following}"):
        verified(newer)


class _Whole:
    def __init__(self, match, events):
        self.match, self.events = match, events
