import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.running import Command
from tests.service.client import SEED, answer, next_to_move, over_the_wire, play

pytestmark = pytest.mark.thorough

CLICKS = 20


@pytest.fixture(scope="module")
def second(service):
    """A second web server on the same Redis, so that two processes are sure to take part."""
    with Command(service.folder, "serve", "--port", 0, env={"HUSTINGS_WEB_WORKERS": "1"}) as serve:
        client = over_the_wire(serve.wait_for(r"Listening on (http://[\d.:]+)")[1])
        client.get("/health").ok()
        yield client


def at_once(second, match, action, senders):
    """Each (player, body) is sent at the same moment, through the two servers by turns."""
    together = threading.Barrier(len(senders))

    def send(number):
        player, body = senders[number]
        together.wait()
        return (player.through(second) if number % 2 else player).act(match, action, **body)

    with ThreadPoolExecutor(len(senders)) as pool:
        return list(pool.map(send, range(len(senders))))


def test_the_same_move_twenty_times_is_one_event(wire, second, game):
    players = [wire.sign_up(), wire.sign_up()]
    view = players[0].start(players[1], game=game, seed=SEED)
    for _ in range(3):
        player, view = next_to_move(view, players)
        replies = at_once(second, view, "moves", [(player, answer(view))] * CLICKS)
        assert sorted(reply.status for reply in replies) == [200] * (CLICKS - 1) + [201]
        [event] = player.events(view, after=view["seq"])
        assert {reply.json["seq"] for reply in replies} == {event["seq"]}
        assert all(reply.json["receipt"] == replies[0].json["receipt"] for reply in replies)
        view = player.view(view)


def test_of_different_answers_at_once_one_counts(wire, second, game):
    players = [wire.sign_up(), wire.sign_up()]
    match = players[0].start(players[1], game=game, seed=SEED)
    view = play(match, *players, until=lambda view: len(view["decision"]["choices"]) > 2)
    player, choices = players[view["you"]], view["decision"]["choices"][:CLICKS]
    replies = at_once(second, view, "moves", [(player, answer(view, c["move"])) for c in choices])
    assert sorted(reply.status for reply in replies) == [201] + [409] * (len(choices) - 1)
    [event] = player.events(view, after=view["seq"])
    assert [c["move"] for c, r in zip(choices, replies, strict=True) if r.status == 201] == [
        event["data"]["move"]
    ]


def test_one_link_code_at_once_seats_one_player(wire, second):
    match = wire.sign_up().create("me", "link", "link")
    body = {"code": match["seats"][1]["code"]}
    replies = at_once(second, match, "join", [(wire.sign_up(), body) for _ in range(6)])
    assert sorted(reply.status for reply in replies) == [201] + [403] * 5


def test_the_same_join_at_once_takes_one_seat(wire, second):
    match = wire.sign_up().create("me", "open", "open", "open")
    at_once(second, match, "join", [(wire.sign_up(), {})] * 6)
    assert [seat["kind"] for seat in wire.view(match)["seats"]] == ["player"] * 2 + ["open"] * 2
