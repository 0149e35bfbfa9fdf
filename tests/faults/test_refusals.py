from games import registry
from games.shapes import plain
from tests.every_game.mangling import UNKNOWN, Mangler
from tests.every_game.sample import Sample
from tests.games.simulation import at_random
from tests.service.client import SEED, answer, at, next_to_move, play


def test_the_position_moved(ada, ben, game):
    """An old decision's id, with a move that the seat's open decision lists."""
    player, old = next_to_move(ada.start(ben, game=game, seed=SEED), [ada, ben])

    def asked_something_else(view):
        return view["you"] == old["you"] and answer(view)["move"] != answer(old)["move"]

    now = play(player.move(old)["view"], ada, ben, until=asked_something_else)
    late = player.act(now, "moves", **answer(old, answer(now)["move"]))
    assert late.problem(409, "decision-closed")["seq"] == now["seq"]
    assert player.view(now) == now
    assert player.move(now)["seq"] == now["seq"] + 1


def test_every_refusal_cites_a_served_rule_and_changes_nothing(hustings, api, ada, ben, game):
    sample = Sample(game, game.variants[0], players=[at_random])
    mangler, met = Mangler(sample), set()
    rules = {rule["id"] for rule in api.get(f"/v1/games/{game.key}").ok()["rules"]}

    def try_wrong_moves(view):
        seat, state = view["you"], hustings.referee.load(view["id"]).state
        player = [ada, ben][seat]
        for move in mangler.moves(state, seat, 10):
            refusal = not move.anytime and sample.attempt(state, seat, move).refusal
            if not refusal or (move.type, refusal.rule) in met:
                continue
            met.add((move.type, refusal.rule))
            sent = answer(view, plain(move))
            problem = player.act(view, "moves", **sent).problem(422, "illegal-move")
            assert problem["rule"] in rules
            assert (problem["rule"], problem["detail"]) == (refusal.rule, refusal.detail)
            assert UNKNOWN not in problem["detail"]
            head = api.get(at(view, "head")).ok()
            expected = {"kind": "refusal", "code": "illegal-move", "seat": seat, **sent}
            expected |= {name: head[name] for name in ("seq", "hash", "at")}
            assert api.verified(problem["receipt"]).items() >= expected.items()
            assert player.view(view) == view
        return view["seq"] > 60

    play(ada.start(ben, game=game, seed=SEED), ada, ben, until=try_wrong_moves)
    assert len(met) > 3


def test_a_refusal_says_what_would_be_accepted(ada, ben):
    view = ada.start(ben, game=registry.find("campaign-secrets"), seed=SEED, first_seat=0)
    legal = answer(view)["move"]
    playable = {choice["move"]["card"] for choice in view["decision"]["choices"]}
    for move, accepted in [
        (legal | {"card": "no-such-card"}, playable),
        ({"type": "discard", "card": legal["card"]}, playable),
        ({"type": "defend"}, playable),
        (legal | {"on": 7}, ["0 or 1"]),
    ]:
        problem = ada.act(view, "moves", **answer(view, move)).problem(422, "illegal-move")
        assert all(words in problem["detail"] for words in accepted), problem
