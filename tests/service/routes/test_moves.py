import pytest

from tests.service.client import SEED, answer, at, next_to_move, play


@pytest.fixture
def turn(ada, ben, game):
    """A player with a real choice, their view, and their rival."""

    def has_a_choice(view):
        return len(view["decision"]["choices"]) > 1

    view = play(ada.start(ben, game=game, seed=SEED), ada, ben, until=has_a_choice)
    return (ada, view, ben) if view["you"] == 0 else (ben, view, ada)


def test_a_move_is_one_event_with_a_receipt(turn):
    player, view, _ = turn
    made = player.move(view)
    [event] = player.events(view, after=view["seq"])
    assert (event["type"], event["seq"]) == ("move.made", made["seq"])
    assert event["actor"] == {"by": "player", "seat": view["you"]}
    receipt = player.verified(made["receipt"])
    expected = {"kind": "move", "match": view["id"], "seat": view["you"], **answer(view)}
    expected |= {name: event[name] for name in ("seq", "hash", "at")}
    assert receipt.keys() - expected.keys() == {"key_id", "signature"}
    assert receipt.items() >= expected.items()
    assert made["view"] == player.view(view)


def test_a_repeat_gets_the_first_receipt_and_the_current_view(turn):
    player, view, rival = turn
    made = player.move(view)
    assert player.act(view, "moves", **answer(view)).ok(200) == made
    rival.act(view, "resign").ok(201)
    again = player.act(view, "moves", **answer(view)).ok(200)
    assert again == made | {"view": player.view(view)}
    assert again["view"]["seq"] == made["seq"] + 1


def test_another_answer_to_the_same_decision_is_closed(turn):
    player, view, _ = turn
    seq = player.move(view)["seq"]
    other = answer(view, view["decision"]["choices"][1]["move"])
    problem = player.act(view, "moves", **other).problem(409, "decision-closed")
    assert (problem["why"], problem["seq"]) == ("answered", seq)
    receipt = player.verified(problem["receipt"])
    assert receipt.items() >= {"kind": "refusal", "code": "decision-closed", **other}.items()
    assert receipt["hash"] == player.get(at(view, "head")).ok()["hash"]


def test_a_decision_closes_with_the_match(turn):
    player, view, rival = turn
    rival.act(view, "resign").ok(201)
    problem = player.act(view, "moves", **answer(view)).problem(409, "decision-closed")
    assert problem["why"] == "over"


def test_a_decision_that_was_never_yours_gets_one_fixed_refusal(turn, cat):
    player, view, rival = turn
    real, legal = answer(view).values()

    def refusals():
        tries = [(rival, real), (cat, real), (player, "x"), (player, "d1-0"), (player, "d999-0")]
        for sender, decision in tries:
            for move in (legal, {}, {"type": "cheat"}):
                reply = sender.act(view, "moves", decision=decision, move=move)
                reply.problem(403, "forbidden")
                yield reply.body

    while_open = set(refusals())
    assert player.view(view) == view
    player.move(view)
    assert len(while_open | set(refusals())) == 1


def test_a_misshapen_move_is_named(turn):
    player, view, _ = turn
    decision, legal = answer(view).values()
    for move in ({}, {"type": "cheat"}, {"type": []}, {"type": {}}, legal | {"x": 1}, [], None):
        [field] = player.act(view, "moves", decision=decision, move=move).wrong_fields()
        assert field.startswith("move")
    for name in legal.keys() - {"type"}:
        for value in (1.5, 2**63, {"a": 1}):
            reply = player.act(view, "moves", decision=decision, move=legal | {name: value})
            assert all(field.startswith(f"move.{name}") for field in reply.wrong_fields())
    assert player.act(view, "moves", move=legal).wrong_fields() == {"decision"}
    assert player.view(view) == view


def test_a_decision_keeps_its_id_and_deadline_while_others_answer(ada, ben, cat, api):
    players = [ada, ben, cat, api.sign_up()]
    match = ada.start(*players[1:], seed=SEED)
    view = play(match, *players, until=lambda view: len(view["waiting_for"]) > 1)
    last = players[view["waiting_for"][-1]["seat"]]
    before = last.view(view)["decision"]
    player, view = next_to_move(view, players)
    player.move(view)
    assert last.view(view)["decision"] == before
