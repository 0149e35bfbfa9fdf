import pytest

from events.store.timers import OUTAGE_MS
from events.times import millis, now
from games import registry
from tests.running import ONE_OF_EACH, Running, wait_until
from tests.service.client import SEED, answer, next_to_move, over_the_wire, play


@pytest.mark.thorough
def test_matches_outlive_a_kill_and_a_ctrl_c(tmp_path):
    """One test, because each start of the service costs seconds."""
    with Running(tmp_path, ONE_OF_EACH) as up:
        api = over_the_wire(up.url)
        players = [api.sign_up(), api.sign_up()]
        kill_in_mid_play(up, players)
        interrupt_the_bots(up, players[0])
        assert "Traceback" not in up.log


def kill_in_mid_play(up, players):
    """If the machine stalls and so spoils the scenario, it is set up again with a longer clock."""
    for seconds in (3, 10, 30):
        played = [a_few_moves(players, game, seconds) for game in registry.newest()]
        if all(played) and (logs := kill_and_restart(up, players[0], played)):
            break
    else:
        pytest.fail("A clock ran out before the kill, or there was another outage, every time.")
    for made, events in zip(played, logs, strict=True):
        nothing_is_lost(players, made)
        the_outage_is_credited_once(made, events)


def a_few_moves(players, game, seconds):
    """Returns the replies to four moves, or None if a clock ran out first."""
    view = players[0].start(players[1], game=game, seed=SEED, clock={"move_seconds": seconds})
    deadline = min(millis(asked["deadline"]) for asked in view["waiting_for"])
    made = []
    for _ in range(4):
        player, view = next_to_move(view, players)
        reply = player.act(view, "moves", **answer(view))
        if reply.status == 409 and now() >= deadline:
            return None
        made.append(reply.ok(201))
        view = made[-1]["view"]
    return made


def kill_and_restart(up, player, played):
    """Keeps the service down past every deadline, and returns each match's later events.

    Returns None if a deadline came before the kill, or if the kill was not the only outage.
    """
    up.kill()
    killed = now()
    deadlines = [millis(asked["deadline"]) for made in played for asked in waiting_for(made)]
    wait_until(lambda: now() > max(*deadlines, killed + OUTAGE_MS))
    up.start()
    if min(deadlines) <= killed:
        return None
    logs = []
    for made in played:
        view = made[-1]["view"]
        player.view(view, after=view["seq"], wait=30)
        logs.append(player.events(view, after=view["seq"]))
    outages = [event["data"] for log in logs for event in log if event["type"] == "clock.credited"]
    only_the_kill = all(millis(each["from"]) <= killed < millis(each["to"]) for each in outages)
    return logs if only_the_kill else None


def waiting_for(made):
    return made[-1]["view"]["waiting_for"]


def nothing_is_lost(players, made):
    for confirmed in made:
        receipt, view = confirmed["receipt"], confirmed["view"]
        player = players[receipt["seat"]]
        assert player.view(view, at=receipt["seq"]) == view
        again = player.act(view, "moves", decision=receipt["decision"], move=receipt["move"])
        assert player.verified(again.ok(200)["receipt"]) == receipt


def the_outage_is_credited_once(made, events):
    credit, *since = events
    assert credit["type"] == "clock.credited"
    began, ended = millis(credit["data"]["from"]), millis(credit["data"]["to"])
    old = {asked["seat"]: millis(asked["deadline"]) for asked in waiting_for(made)}
    new = {asked["seat"]: millis(asked["deadline"]) for asked in credit["data"]["asked"]}
    assert new.keys() == old.keys()
    assert all(old[seat] < ended < new[seat] <= old[seat] + ended - began for seat in old)
    # On a slow machine the credited time may have run out too, but nothing comes before that.
    assert all(millis(event["at"]) >= min(new.values()) for event in since)
    assert "clock.credited" not in [event["type"] for event in since]


def interrupt_the_bots(up, player):
    quick = player.start("bot", seed=SEED)
    quick = play(quick, player, until=lambda view: view["seq"] > 8 and view["decision"])
    slow = player.create("me", "bot", first_seat=1, bot_delay_ms=1000)
    assert up.interrupt() == 0
    up.start()
    assert player.view(slow, after=slow["seq"], wait=30)["seq"] > slow["seq"]
    moved = player.act(quick, "moves", **answer(quick)).ok(201)
    assert play(moved["view"], player)["status"] == "finished"
