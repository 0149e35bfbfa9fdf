from concurrent.futures import ThreadPoolExecutor

from events.commands.matches import MOST_REMATCHES
from tests.service.client import SEED


def won_by_ben(ada, ben, **terms):
    match = ada.start(ben, **terms)
    return ada.act(match, "resign").ok(201)["view"]


def test_a_rematch_keeps_the_terms_and_the_winner_starts(ada, ben, game, hustings):
    terms = {"tags": ["league"], "visibility": "private", "clock": {"move_seconds": 90}}
    first = won_by_ben(ada, ben, game=game, seed=SEED, first_seat=0, **terms)
    again = ada.act(first, "rematch").ok(201)
    for kept in ("game", "rules_version", "options", "clock", "tags", "visibility"):
        assert again[kept] == first[kept]
    assert (again["rematch_of"], again["you"], again["practice"]) == (first["id"], 0, False)
    assert again["commitment"] != first["commitment"]

    hustings.projector.catch_up()
    assert [(item["kind"], item["match"]) for item in ben.inbox()] == [("invitation", again["id"])]
    assert ben.join(again)["view"]["status"] == "playing"
    assert ben.events(again)[-1]["data"]["first_seat"] == 1


def test_there_is_one_rematch_whoever_asks_and_however_often(ada, ben):
    first = won_by_ben(ada, ben)
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda player: player.act(first, "rematch"), [ada, ben] * 4))
    assert sorted(reply.status for reply in replies) == [200] * 7 + [201]
    assert len({reply.json["id"] for reply in replies}) == 1


def test_a_rematch_against_bots_starts_at_once(ada):
    first = ada.start("bot:random")
    ada.act(first, "resign").ok(201)
    again = ada.act(first, "rematch").ok(201)
    assert (again["status"], again["seats"][1]["level"]) == ("playing", "random")


def test_the_asker_can_hold_back_to_add_entropy(ada):
    first = ada.start("bot")
    ada.act(first, "resign").ok(201)
    again = ada.act(first, "rematch", join=False).ok(201)
    assert again["status"] == "waiting"
    assert ada.join(again, entropy=SEED)["view"]["seats"][0]["entropy_given"]


def test_only_a_finished_match_has_one_and_only_for_its_own(ada, ben, cat):
    ada.act(ada.start(ben), "rematch").problem(409, "wrong-status")
    cancelled = ada.act(ada.create("me", "open"), "cancel").ok(201)["view"]
    ada.act(cancelled, "rematch").problem(409, "wrong-status")
    cat.act(won_by_ben(ada, ben), "rematch").problem(403, "forbidden")
    cat.act(won_by_ben(ada, ben, visibility="private"), "rematch").problem(404, "not-found")


def test_after_a_cancelled_rematch_another_can_be_asked_for(ada, ben):
    first = won_by_ben(ada, ben)
    assert first["rematch"] is None
    offered = ada.act(first, "rematch").ok(201)
    assert ben.view(first)["rematch"] == offered["id"]

    ada.act(offered, "cancel").ok(201)
    assert ben.view(first)["rematch"] is None

    again = ben.act(first, "rematch").ok(201)
    assert (again["status"], again["rematch_of"]) == ("waiting", first["id"])
    assert ada.view(first)["rematch"] == ada.act(first, "rematch").ok()["id"] == again["id"]
    assert again["id"] != offered["id"]


def test_cancelled_rematches_are_bounded(ada, ben):
    first = won_by_ben(ada, ben)
    for _ in range(MOST_REMATCHES):
        ada.act(ada.act(first, "rematch").ok(201), "cancel").ok(201)
    assert "new match" in ada.act(first, "rematch").problem(409, "wrong-status")["detail"]
