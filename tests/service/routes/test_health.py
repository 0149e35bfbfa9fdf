import contextlib

import pytest

from events.operations import liveness
from events.store.retry_queue import SET_ASIDE_AFTER
from projections import projector
from tests.running import wait_until


@pytest.fixture
def all_parts(hustings):
    """Every background part reports itself, though none runs."""
    with contextlib.ExitStack() as stack:
        for part in liveness.PARTS:
            stack.enter_context(liveness.present(hustings.store, part))
        wait_until(lambda: not liveness.absent(hustings.store))
        yield


def test_what_keeps_failing_is_shown_until_it_succeeds(
    hustings, api, ada, all_parts, clock, monkeypatch
):
    def after_one_more_try():
        clock.ms += 60_000
        hustings.projector.catch_up()
        return api.get("/health").ok()

    ada.create("me", "open")
    with monkeypatch.context() as patch:
        patch.setattr(projector, "projection", lambda match: 1 / 0)
        *early, last = (after_one_more_try() for _ in range(SET_ASIDE_AFTER))

    assert {health["status"] for health in early} == {"ok"}
    assert last["status"] == "degraded"
    assert last["causes"] == ["`projector` keeps failing on 1 item, which its log names."]
    assert (after_one_more_try()["status"], len(ada.matches())) == ("ok", 1)
