from events.store.timers import OUTAGE_MS
from events.times import millis, now
from games import registry
from tests.running import Running, wait_until
from tests.service.client import SEED, answer, next_to_move, over_the_wire, play

SMALL = {"HUSTINGS_WEB_WORKERS": "1", "HUSTINGS_BOT_WORKERS": "1"}


def test_matches_outlive_a_kill_and_a_ctrl_c(tmp_path):
    """One test, because each start of the service costs seconds."""
    with Running(tmp_path, env=SMALL) as up:
        api = over_the_wire(up.url)
        players = [api.sign_up(), api.sign_up()]
        kill_in_mid_play(up, players)
        interrupt_the_bots(up, players[0])
        assert "Traceback" not in up.log


def kill_in_mid_play(up, players):
    played = [a_few_moves(players, game) for game in registry.newest()]
    up.kill()
    deadlines = [millis(asked["deadline"]) for made in played for asked in waiting_for(made)]
    back = max(*deadlines, now() + OUTAGE_MS)
    wait_until(lambda: now() > back)
    up.start()
    for made in played:
        nothing_is_lost(players, made)
        the_outage_is_credited_once(players[0], made)


def a_few_moves(players, game):
    view = players[0].start(players[1], game=game, clock={"move_seconds": 3})
    made = []
    for _ in range(4):
        player, view = next_to_move(view, players)
        made.append(player.move(view))
        view = made[-1]["view"]
    return made


def waiting_for(made):
    return made[-1]["view"]["waiting_for"]


def nothing_is_lost(players, made):
    for confirmed in made:
        receipt, view = confirmed["receipt"], confirmed["view"]
        player = players[receipt["seat"]]
        assert player.view(view, at=receipt["seq"]) == view
        again = player.act(view, "moves", decision=receipt["decision"], move=receipt["move"])
        assert player.verified(again.ok(200)["receipt"]) == receipt


def the_outage_is_credited_once(player, made):
    view = made[-1]["view"]
    player.view(view, after=view["seq"], wait=30)
    credit, *since = player.events(view, after=view["seq"])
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
    slow = player.start("bot", first_seat=1, bot_delay_ms=1000)
    assert up.interrupt() == 0
    up.start()
    assert player.view(slow, after=slow["seq"], wait=30)["seq"] > slow["seq"]
    moved = player.act(quick, "moves", **answer(quick)).ok(201)
    assert play(moved["view"], player)["status"] == "finished"
