import pytest

from events.store import StoreError
from projections import rebuild
from tests.projections.contents import contents
from tests.service.client import play

pytestmark = pytest.mark.usefixtures("short_waits")


def test_the_result_equals_what_was_there(hustings, ada, ben, game):
    def step(view):
        hustings.projector.catch_up()
        return view["seq"] > 10

    over = play(ada.start(ben, game=game), ada, ben, until=step)
    ben.act(over, "resign").ok(201)
    ben.act(over, "disputes", seq=3, reason="Why?").ok(201)
    running = play(ada.start(ben, game=game, tags=["cup"]), ada, ben, until=step)
    before, steps = contents(hustings.store), []
    assert rebuild.rebuild(hustings.store, steps.append) == set()
    assert contents(hustings.store) == before
    assert (sum(steps), hustings.store.redis.keys("proj:0:*")) == (2, [])
    assert ada.view(running) == ada.view(running, as_=0)


def test_it_mends_damage_and_takes_in_what_happens_meanwhile(hustings, ada):
    made = [ada.create("me", "open")["id"]]
    hustings.projector.catch_up()
    hustings.store.redis.delete(*hustings.store.redis.keys("proj:0:index*"))
    hustings.store.redis.set("proj:1:left-by-a-killed-rebuild", 1)

    def meanwhile(matches):
        if matches and len(made) < 3:
            made.append(ada.create("me", "open")["id"])
            with pytest.raises(StoreError, match="A rebuild is running"):
                rebuild.rebuild(hustings.store)

    rebuild.rebuild(hustings.store, meanwhile)
    assert {match["id"] for match in ada.matches()} == set(made)
    assert not hustings.store.redis.exists("proj:1:left-by-a-killed-rebuild")
