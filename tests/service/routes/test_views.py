from concurrent.futures import ThreadPoolExecutor

import pytest

from events.store.event_store import MATCHES
from events.times import millis
from tests.running import wait_until
from tests.service.client import SEED, at, next_to_move, play


def test_a_spectator_has_no_seat_and_no_decision(api, ada, ben, cat, game):
    match = ada.start(ben, game=game)
    view = api.view(match)
    assert (view["you"], view["decision"], view["anytime"]) == (None, None, [])
    assert view == cat.view(match) == ada.view(match, as_="spectator")
    assert view["state"] != match["state"]


def test_a_deadline_includes_the_bank(ada, ben):
    view = ada.start(ben, first_seat=0, clock={"move_seconds": 100, "bank_seconds": 20})
    assert millis(view["decision"]["deadline"]) - millis(view["started_at"]) == 120_000
    assert view["waiting_for"] == [{"seat": 0, "deadline": view["decision"]["deadline"]}]
    assert view["seats"][0]["bank_ms"] == 20_000


def test_a_name_stays_text_in_choices_and_in_the_story(api, game):
    odd, other = api.sign_up("{1} {x"), api.sign_up("{0.__class__} %s")
    view = play(odd.start(other, game=game, seed=SEED), odd, other, until=lambda v: v["seq"] > 8)
    story = " ".join(event["text"] for event in api.events(view))
    assert odd.name in story
    assert other.name in story


def test_at_gives_what_i_saw_then(ada, ben, game):
    seen = [ada.start(ben, game=game, seed=SEED)]
    for _ in range(8):
        player, view = next_to_move(seen[-1], [ada, ben])
        player.move(view)
        seen.append(ada.view(view))
    assert [ada.view(view, at=view["seq"]) for view in seen] == seen
    ada.act(view, "resign").ok(201)
    assert [ben.view(view, at=view["seq"], as_=0) for view in seen] == seen
    assert ada.view(view, at=1)["status"] == "waiting"


@pytest.mark.parametrize("part", ["", "events"])
def test_other_eyes_are_closed_until_the_match_is_over(api, ada, ben, cat, part):
    match = cat.create(ada, ben)
    ada.join(match)
    ben.join(match)
    path = at(match, part)
    assert ada.get(path, as_=0).ok() == ada.get(path).ok()
    for looker, viewer in [(ada, 1), (ada, 9), (ada, "referee"), (api, 0), (cat, "referee")]:
        looker.get(path, as_=viewer).problem(403, "forbidden")
    ada.get(at(match), as_=1, at=1).problem(403, "forbidden")
    ada.act(match, "resign").ok(201)
    for viewer in (0, 1, "spectator", "referee"):
        assert api.get(path, as_=viewer).ok() == ben.get(path, as_=viewer).ok()
    assert api.get(path, as_=2).wrong_fields() == {"as"}


def test_a_wait_ends_with_the_next_event(hustings, api, ada, ben):
    view = ada.start(ben, first_seat=0)
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(api.view, view, after=view["seq"], wait=60)
        wait_until(lambda: hustings.store.redis.pubsub_numsub(MATCHES.channel(view["id"]))[0][1])
        assert not waiting.done()
        seq = ada.move(view)["seq"]
        assert waiting.result()["seq"] == seq


def test_a_wait_gives_the_unchanged_view_or_one_that_is_already_later(ada, ben):
    view = ada.start(ben)
    assert ada.view(view, after=view["seq"], wait=0.05) == view
    assert ada.view(view, after=view["seq"] + 9, wait=0.05) == view
    assert ada.view(view, after=view["seq"] - 1, wait=60) == view


@pytest.mark.parametrize(
    "query", ["wait=61", "wait=-1", "wait=nan", "after=-1", "after=x", "at=0", "at=99", "as=me"]
)
def test_a_wrong_query_is_named(ada, query):
    reply = ada.get(f"{at(ada.create('me', 'open'))}?{query}")
    assert reply.wrong_fields() == {query.partition("=")[0]}


@pytest.mark.parametrize("id", ["x", "f" * 26, "0" * 25 + "%0A", "%7B0%7D", "é"])
def test_any_id_that_is_no_match_is_not_found(ada, id):
    ada.get(at({"id": id})).problem(404, "not-found")
    ada.act({"id": id}, "join").problem(404, "not-found")
