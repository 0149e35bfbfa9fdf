"""A seek that is read with `wait` is as current as one that is read without."""

from concurrent.futures import ThreadPoolExecutor

from service.live import long_polls
from tests.seeks.seeking import JOIN_MS, read, seek
from tests.timers import run_timers


def test_a_slow_wait_never_shows_a_match_that_has_lapsed(hustings, clock, ada, ben, monkeypatch):
    sought, wait = seek(ada), long_polls.wait_for_seek

    def match_and_lapse():
        ada.join({"id": seek(ben)["match"]})
        run_timers(hustings.referee, clock.ms + JOIN_MS + 1000)

    def wait_slowly(*arguments):
        with ThreadPoolExecutor() as other_clients:
            other_clients.submit(match_and_lapse).result()
        return wait(*arguments)

    monkeypatch.setattr(long_polls, "wait_for_seek", wait_slowly)
    shown = read(ada, sought, wait=60)
    assert (shown["status"], shown["match"]) == ("open", None)
