"""What one account can store or ask for, and that no route is left out."""

import re
from dataclasses import fields
from pathlib import Path

import pytest

from events.match import log_size
from games import registry
from service.http import pacing
from service.settings import Settings
from tests.service.client import answer, at, for_good, keyed, play, wanted

DAY = 86_400
# A route belongs here only if play needs it, and the rules or a quota bound what it stores.
NEEDED_FOR_PLAY = {"make_move", "resign_match", "leave_match", "cancel_match", "revoke_token"}
NEEDED_FOR_PLAY |= {"remove_webhook", "give_up_token", "withdraw_seek"}
# Nobody is kept from leaving, which happens once.
NEEDED_FOR_PLAY |= {"delete_me"}
NEEDED_FOR_PLAY |= {"withdraw_from_tournament", "resume_tournament", "cancel_tournament"}
# Each of these is counted among the day's matches by its command.
STARTS_A_MATCH = {"create_match", "create_fork", "ask_rematch", "join_match", "create_seek"}


def operations(app):
    """Every route's name and method, with a path that reaches it. Deletion comes last."""
    for rule in sorted(app.url_map.iter_rules(), key=lambda rule: rule.endpoint == "me.delete_me"):
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            yield rule.endpoint.rpartition(".")[2], method, re.sub("<.*?>", "1", rule.rule)


def writes_with_status(app, player, status):
    writes = [each for each in operations(app) if each[1] != "GET"]
    replies = {name: player.request(method, path, {}) for name, method, path in writes}
    return {name for name, reply in replies.items() if reply.status == status}, set(replies)


def test_every_route_is_charged_to_its_callers_share_of_the_cpu(app, limited, ada, monkeypatch):
    api, waits = limited(), []
    monkeypatch.setattr(api.hustings.pacer, "begin_step", lambda m: waits.append(m.payer.name))
    for name, method, path in operations(app):
        if name not in ("get_spec", "stream_inbox"):  # one is slow to build, and one never ends
            waits.clear()
            api.send(method, path, {"Authorization": f"Bearer {ada.token}"}, None)
            assert waits[:1] == ["127.0.0.1" if path == "/metrics" else ada.id], name
    assert pacing.current.get() is None


def test_every_write_has_a_daily_budget_unless_play_needs_it(app, limited, ada):
    api = limited(daily_kb=1)
    api.hustings.limits.count_stored(ada.id, 1)
    refused, writes = writes_with_status(app, ada.through(api), 429)
    assert writes - refused == NEEDED_FOR_PLAY | STARTS_A_MATCH


def test_the_memory_guard_covers_every_write_that_play_does_not_need(app, hustings, limited, ada):
    hustings.store.redis.set("proj:ballast", b"x" * 2**20)
    refused, writes = writes_with_status(app, ada.through(limited(memory_mb=1)), 503)
    assert writes - refused == NEEDED_FOR_PLAY


@pytest.mark.parametrize("setting", ["daily_kb", "memory_mb"])
def test_play_goes_on_without_room_and_stores_nothing_more(hustings, limited, ada, setting):
    redis, paused = hustings.store.redis, ada.create("me", "bot")
    view = ada.create("me", "bot", first_seat=0)
    ada.act(paused, "proposals", kind="pause").ok(201)
    redis.set("proj:ballast", b"x" * 2**20)
    api = limited(**{setting: 1})
    api.hustings.limits.count_stored(ada.id, 1)
    strict = ada.through(api)

    strict.move(view)
    keyed(strict, at(view, "moves"), answer(view), "a repeat").ok(200)
    other = view["decision"]["choices"][1]["move"]
    late = strict.act(view, "moves", **answer(view, other)).problem(409, "decision-closed")
    assert keyed(strict, at(view, "messages"), {"text": "Hi."}, "talk").status in (429, 503)
    strict.act(paused, "proposals", kind="resume").ok(201)
    strict.act(view, "resign").ok(201)

    assert strict.verified(late["receipt"])
    assert redis.keys("claim:*") == redis.keys("refusals:*") == redis.keys("talk:*") == []


def test_talk_in_one_match_after_another_uses_up_the_days_bytes(limited, ada, ben):
    api = limited(daily_kb=8)

    def talk(player):
        match = player.create("me", "open")
        player.act(match, "cancel").ok(201)
        return player.act(match, "messages", text="x" * 2000)

    replies = [talk(ada.through(api)) for _ in range(4)]
    assert [reply.status for reply in replies] == [201, 201, 201, 429]
    assert 0 < int(replies[-1].headers["Retry-After"]) <= DAY
    talk(ben.through(api)).ok(201)


def test_a_retry_learns_of_its_write_after_the_budget_has_gone(limited, ada):
    strict, path = ada.through(limited(daily_kb=1)), at(ada.create("me", "open"), "messages")
    first = keyed(strict, path, {"text": "Hi."}, "one").ok(201)
    keyed(strict, path, {"text": "Hi."}, "two").problem(429, "rate-limited")
    assert keyed(strict, path, {"text": "Hi."}, '"one"').ok(201) == first


def test_creating_joining_and_rematches_count_among_the_days_matches(limited, ada, ben):
    strict, theirs = ada.through(limited(daily_matches=2)), ben.create("me", "open")
    own = strict.create(ada, "bot")
    strict.join(own)
    strict.act(own, "resign").ok(201)
    strict.join(ben.create("me", "open"))
    refused = strict.post("/v1/matches", **wanted("me", "bot")).problem(429, "rate-limited")
    assert "2 matches created or joined" in refused["detail"]
    strict.act(theirs, "join").problem(429, "rate-limited")
    strict.act(own, "rematch").problem(429, "rate-limited")


def test_a_match_that_is_dragged_out_counts_again_but_goes_on(limited, ada, ben, monkeypatch):
    monkeypatch.setattr("service.http.limits.MOVES_PER_MATCH", 2)
    strict = ada.through(limited(daily_matches=2))
    view = strict.start(ben)
    assert play(view, strict, ben, until=lambda view: view["seq"] > 30)["seq"] > 30
    strict.post("/v1/matches", **wanted("me", "bot")).problem(429, "rate-limited")


def test_sign_ups_have_a_daily_limit(limited):
    api = limited(daily_sign_ups=1)
    api.sign_up()
    api.post("/v1/players", name="Second").problem(429, "rate-limited")


def test_a_loop_of_joining_and_leaving_ends_for_that_player_alone(limited, ada, ben, cat):
    api, match = limited(), ada.create("me", "open", "open")
    for _ in range(Settings().joins):
        ben.through(api).join(match)
        ben.through(api).act(match, "leave").ok(201)
    for_good(ben.through(api).act(match, "join"))
    assert cat.through(api).join(match)["seq"] == 43


def test_proposals_are_limited_but_a_pause_can_always_be_ended(limited, ada):
    strict, match = ada.through(limited(proposals=1)), ada.create("me", "bot")
    strict.act(match, "proposals", kind="pause").ok(201)
    strict.act(match, "proposals", kind="resume").ok(201)
    for_good(strict.act(match, "proposals", kind="pause"))


def test_a_match_left_to_bots_counts_as_live(hustings, limited, api, ada, ben, cat):
    strict = limited(live_matches=1)
    left_to_bots = ada.create("me", "bot:search", "bot:search")
    ada.act(left_to_bots, "resign").ok(201)
    ben.act(ben.start(cat, api.sign_up()), "resign").ok(201)
    hustings.projector.catch_up()
    ada.through(strict).post("/v1/matches", **wanted("me", "bot")).problem(429, "rate-limited")
    ben.through(strict).create("me", "bot")


def test_a_long_log_takes_only_what_leads_to_its_end(hustings, ada, ben, cat, monkeypatch):
    waiting, paused = ada.create("me", ben, "open"), ada.create("me", "bot")
    ben.join(waiting)
    ada.act(paused, "proposals", kind="pause").ok(201)
    view = ada.start(ben, first_seat=0, game=registry.find("cubicles"))
    monkeypatch.setattr(log_size, "LAST_OPTIONAL", 1)

    for_good(cat.act(waiting, "join"))
    for_good(ada.act(view, "proposals", kind="pause"))
    for_good(ada.act(view, "disputes", seq=1, reason="No."))
    assert hustings.side_streams.read(view["id"], "words") == []
    view = play(view, ada, ben, until=lambda view: view["anytime"])
    mover = (ada, ben)[view["you"]]
    for_good(mover.act(view, "moves", move=view["anytime"][0]["move"]))

    monkeypatch.setattr(log_size, "LAST_MOVE", 1)
    for_good(mover.act(view, "moves", **answer(view)))
    ada.act(paused, "proposals", kind="resume").ok(201)
    ben.act(waiting, "leave").ok(201)
    ada.act(waiting, "cancel").ok(201)
    assert mover.act(view, "resign").ok(201)["view"]["status"] == "finished"


def test_the_manual_gives_each_limits_default():
    manual = (Path(__file__).parents[3] / "docs" / "limits.md").read_text()
    given = dict(re.findall(r"`(HUSTINGS_\w+)` \| `(.*?)`", manual))
    defaults, names = Settings().environment(), [each.name for each in fields(Settings)]
    limits = list(defaults)[names.index("rate_limits") : names.index("tokens") + 1]
    assert {name: defaults[name] for name in {*limits, *given}} == given
