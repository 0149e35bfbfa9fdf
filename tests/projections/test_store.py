import orjson
import pytest

from events.match import Match
from projections import projector
from projections.projector import projection
from tests.projections.contents import contents
from tests.service.client import SEED, next_to_move, play


def mark(hustings, match, viewer):
    """Plants a tag in a stored view. Only a read that uses the stored view can show it."""
    redis = hustings.store.redis
    [key] = redis.keys(f"proj:*views*{match['id']}")
    view = orjson.loads(redis.hget(key, viewer))
    redis.hset(key, viewer, orjson.dumps(view | {"tags": ["marked"]}))
    return key


@pytest.fixture
def view(hustings, ada, ben, game):
    match = ada.start(ben, game=game, seed=SEED)
    hustings.projector.catch_up()
    return match


@pytest.fixture
def busy(hustings, ada, ben, cat, game):
    """A match of each status, projected at every step."""

    def step(view):
        hustings.projector.catch_up()
        return view

    step(ada.create("me", cat, game=game, tags=["cup"]))
    ben.act(step(ben.create("me", cat, game=game)), "cancel").ok(201)
    cat.act(step(cat.start(ada, game=game, visibility="private")), "resign").ok(201)
    return play(ada.start(ben, game=game), ada, ben, until=lambda view: step(view)["seq"] > 10)


def test_a_read_uses_the_viewers_own_stored_view(hustings, api, ada, ben, cat, view):
    mark(hustings, view, ada.id)
    assert ada.view(view) == view | {"tags": ["marked"]}
    assert ben.view(view)["tags"] == api.view(view)["tags"] == []
    mark(hustings, view, "spectator")
    assert api.view(view)["tags"] == cat.view(view)["tags"] == ["marked"]


def test_a_stored_view_that_is_behind_is_not_used(hustings, ada, ben, view):
    mark(hustings, view, ada.id)
    player, asked = next_to_move(view, [ada, ben])
    seq = player.move(asked)["seq"]
    assert (ada.view(view)["seq"], ada.view(view)["tags"]) == (seq, [])


def test_a_stored_view_that_is_gone_is_not_missed(hustings, ada, view):
    hustings.store.redis.delete(mark(hustings, view, ada.id))
    assert ada.view(view) == view


def test_stored_live_and_replayed_views_agree_at_every_seq(hustings, clock, api, ada, ben, view):
    seen = []

    def compare(now):
        clock.ms += projector.QUICK_PLAY_MS
        live = [viewer.view(now) for viewer in (ada, ben, api)]
        hustings.projector.catch_up()
        assert [viewer.view(now) for viewer in (ada, ben, api)] == live
        seen.append(live)
        return len(seen) > 15

    play(view, ada, ben, until=compare)
    for live in seen:
        assert [viewer.view(view, at=live[0]["seq"]) for viewer in (ada, ben, api)] == live


def test_no_view_is_stored_after_a_quick_move(hustings, clock, ada, ben, view):
    for pause, stored in ((projector.QUICK_PLAY_MS, 1), (projector.QUICK_PLAY_MS - 1, 0)):
        clock.ms += pause
        player, asked = next_to_move(view, [ada, ben])
        view = player.move(asked)["view"]
        hustings.projector.catch_up()
        assert len(hustings.store.redis.keys("proj:*views*")) == stored
        assert player.view(view) == view


def test_a_match_that_is_over_keeps_no_views(hustings, ada, view):
    ada.act(view, "resign").ok(201)
    hustings.projector.catch_up()
    assert hustings.store.redis.keys("proj:*views*") == []


def test_lists_come_from_the_projections(hustings, ada, ben):
    ada.create("me", ben)
    assert ben.matches() == ben.inbox() == []
    hustings.projector.catch_up()
    assert len(ben.matches()) == len(ben.inbox()) == 1


def test_applying_twice_or_late_is_harmless(hustings, busy):
    before = contents(hustings.store)
    for seq in (busy["seq"], busy["seq"] - 1, 1):
        hustings.projections.put([projection(hustings.referee.replay(busy["id"], seq))])
        assert contents(hustings.store) == before


def test_everything_is_built_again_from_the_logs(hustings, ada, cat, busy):
    before = contents(hustings.store)
    lists = [cat.matches(), cat.inbox(), ada.matches(player=ada.id)]
    assert all(lists)
    hustings.store.redis.delete(*hustings.store.redis.keys("proj:*"))
    assert cat.matches() == []
    hustings.projector.catch_up()
    assert contents(hustings.store) == before
    assert [cat.matches(), cat.inbox(), ada.matches(player=ada.id)] == lists


def test_a_backlog_of_many_batches_is_worked_off(hustings, ada, monkeypatch):
    monkeypatch.setattr("projections.store._BATCH", 2)
    made = {ada.create("me", "open")["id"] for _ in range(40)}
    hustings.projector.catch_up()
    assert {match["id"] for match in ada.matches()} == made


def test_the_projections_hold_no_name_and_no_seed(hustings, busy):
    everything = str(contents(hustings.store))
    assert '"Ada"' not in everything
    assert hustings.referee.load(busy["id"]).terms.seed not in everything


def test_an_error_in_one_match_is_tried_again_and_holds_up_no_other(
    hustings, ada, clock, monkeypatch
):
    def failing(match):
        return 1 / 0 if match.id == bad else projection(match)

    monkeypatch.setattr(hustings.store, "partitions", range(1))
    bad, good = (ada.create("me", "open")["id"] for _ in range(2))
    with monkeypatch.context() as patch:
        patch.setattr(projector, "projection", failing)
        hustings.projector.catch_up()
    assert [match["id"] for match in ada.matches()] == [good]

    clock.ms += 250
    hustings.projector.catch_up()

    assert {match["id"] for match in ada.matches()} == {good, bad}
    assert hustings.projections.retries.items() == set()


def test_a_cold_view_of_the_past_applies_each_event_once(hustings, ada, ben, monkeypatch):
    view = play(ada.start(ben), ada, ben, until=lambda view: view["seq"] >= 20)
    warm, applied, apply = ada.view(view, at=9), [], Match.apply
    hustings.referee._cache.clear()
    monkeypatch.setattr(
        Match, "apply", lambda *args: applied.append(args[1]["seq"]) or apply(*args)
    )
    assert ada.view(view, at=9) == warm
    assert applied == list(range(1, view["seq"] + 1))
    assert ada.view(view)["seq"] == view["seq"]
