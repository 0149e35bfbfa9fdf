"""Who is told what, and that nothing is told twice or lost."""

import threading

import pytest

from games import registry
from projections.rebuild import rebuild
from tests.service.client import SEED, next_to_move, play
from tests.service.listening import listening
from workers.notifications import store
from workers.notifications.notice import Notice

LIST = "/v1/me/notifications"


def types(items):
    return [item["type"] for item in items]


def test_a_match_from_its_invitation_to_its_rematch(news, ada, ben):
    match = ada.create("me", ben, first_seat=1)
    [invitation] = news(ben)
    assert invitation["text"] == "Ada invites you to play Campaign Secrets."
    assert (invitation["match"], invitation["sender"]["id"]) == (match["id"], ada.id)
    assert news(ada) == []

    view = ben.join(match)["view"]
    started, turn = news(ben)
    assert (started["type"], turn["decision"]) == ("started", view["decision"]["id"])
    assert turn["deadline"] == view["decision"]["deadline"]
    assert types(news(ada)) == ["started"]

    result = ben.act(match, "resign").ok(201)["view"]["result"]
    [won], [lost] = news(ada), news(ben)
    assert (won["type"], won["result"], won["seat"]) == ("finished", result, 0)
    assert (won["text"][:12], lost["text"][:13]) == ("You have won", "You have lost")

    rematch = ben.act(match, "rematch").ok(201)
    assert [(each["type"], each["match"]) for each in news(ada)] == [("rematch", rematch["id"])]


def test_a_host_with_no_seat_hears_of_a_refusal_and_guests_of_a_cancellation(news, ada, ben, cat):
    match = ada.create(ben, cat)
    ben.act(match, "leave").ok(201)
    assert [(each["type"], each["sender"]["name"]) for each in news(ada)] == [("declined", "Ben")]
    ada.act(match, "cancel").ok(201)
    assert types(news(ben)) == ["invitation"]
    assert types(news(cat)) == ["invitation", "cancelled"]


def test_each_turn_is_announced_once_and_replaces_the_last(news, hustings, ada, ben, game):
    view = ada.start(ben, game=game, seed=SEED)
    for _ in range(8):
        player, view = next_to_move(view, (ada, ben))
        asked = [each["decision"] for each in news(player) if each["type"] == "turn"]
        assert asked == [view["decision"]["id"]]
        assert news(player) == []
        view = player.move(view)["view"]
    hustings.notifier.catch_up()
    assert types(ada.items(LIST)).count("turn") == 1


def test_a_turn_that_was_answered_first_is_left_out(news, ada, ben):
    play(ada.start(ben, seed=SEED), ada, ben)
    assert types(news(ada)) == ["started", "finished"]


def test_no_turn_follows_the_end_of_a_match_that_ends_meanwhile(news, hustings, ada, ben):
    match, load = ada.start(ben, first_seat=0), hustings.notifier._load_into

    def load_then_resign(*arguments):
        load(*arguments)
        ben.act(match, "resign").ok(201)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(hustings.notifier, "_load_into", load_then_resign)
        hustings.notifier.catch_up()
    assert types(news(ada)) == ["started", "finished"]


def test_each_offer_is_announced(news, ada, ben):
    def offers(view):
        return [each["move"] for each in view["anytime"] if each["move"]["type"] == "offer"]

    view = ada.start(ben, game=registry.find("cubicles"), seed=SEED)
    view = play(view, ada, ben, until=offers)
    maker, other = (ada, ben) if view["you"] == 0 else (ben, ada)
    for _ in range(2):
        maker.act(view, "moves", move=offers(view)[0]).ok(201)
        assert types(news(other)).count("offer") == 1
        assert "offer" not in types(news(maker))
        [no] = [e["move"] for e in other.view(view)["anytime"] if e["move"]["type"] == "decline"]
        other.act(view, "moves", move=no).ok(201)


def test_a_proposal_is_an_offer(news, ada, ben):
    match = ada.start(ben, first_seat=0)
    news(ben)
    ada.act(match, "proposals", kind="pause").ok(201)
    [offer] = news(ben)
    assert (offer["type"], offer["proposal"]) == ("offer", "pause")
    assert offer["text"] == "Ada proposes to pause your match of Campaign Secrets."


def test_talk_is_announced_without_its_words_unless_it_is_blocked(news, hustings, ada, ben):
    match = ada.start(ben, first_seat=0)
    news(ada), news(ben)
    for text in ("One secret", "Two secrets"):
        ada.act(match, "messages", text=text).ok(201)
    [talk] = news(ben)
    assert (talk["type"], talk["message"], talk["sender"]["id"]) == ("talk", 2, ada.id)
    assert "secrets" not in str(talk["text"])
    assert news(ada) == []
    hustings.blocks.add(ben.id, ada.id)
    ada.act(match, "messages", text="Three").ok(201)
    assert news(ben) == []


def test_a_dispute_and_a_ruling_that_ends_the_match(news, ada, ben, arbiter):
    match = ada.start(ben, first_seat=0)
    news(ada), news(ben)
    dispute = ada.act(match, "disputes", seq=match["seq"], reason="A bad deal").ok(201)
    assert [(each["type"], each["dispute"]) for each in news(ben)] == [("dispute", dispute["id"])]
    path = f"/v1/disputes/{dispute['id']}"
    ben.post(f"{path}/replies", reason="It was fair").ok(201)
    assert types(news(ada)) == ["dispute"]
    arbiter.post(f"{path}/ruling", verdict="upheld", remedy="void", reason="So it was").ok(201)
    ruling, finished = news(ben)
    assert (ruling["dispute"], ruling["result"]["reason"]) == (dispute["id"], "void")
    assert finished["text"] == "Your match of Campaign Secrets is void."


@pytest.mark.usefixtures("short_waits")
def test_nothing_is_told_again_after_a_crash_or_a_rebuild(news, hustings, ada, ben):
    match = ada.start(ben, first_seat=0)
    ben.act(match, "messages", text="Hello").ok(201)
    told = news(ada)
    assert types(told) == ["started", "talk", "turn"]
    redis = hustings.store.redis
    redis.delete(*redis.scan_iter("positions:*"), *redis.scan_iter("feed:*:announced"))
    rebuild(hustings.store)
    assert news(ada) == []
    assert ada.items(LIST, limit=1) == told


def test_a_match_that_cannot_be_read_holds_up_no_other(news, hustings, clock, ada, ben):
    broken, sound = ada.start(ben, first_seat=0), ada.start(ben, first_seat=0)
    news(ada)
    for view in (broken, sound):
        play(view, ada, ben, until=lambda later, view=view: later["seq"] > view["seq"] + 4)
    load = hustings.referee.load
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            hustings.referee, "load", lambda id_, _=None: load(id_.replace(broken["id"], ""))
        )
        assert {each["match"] for each in news(ada) + news(ben) if each["seq"] > 5} == {sound["id"]}
    clock.ms += 1000
    assert {each["match"] for each in news(ada) + news(ben)} == {broken["id"]}
    assert hustings.notifier.turn_retries.items() == set()


def test_the_reply_says_when_some_have_been_dropped(hustings, clock, ada):
    def tell(*numbers):
        fields = {"type": "account", "match": None}
        hustings.notifications.add(
            Notice(ada.id, str(n), fields | {"text": str(n)}) for n in numbers
        )

    tell(0, 1)
    first, second = (each["id"] for each in ada.items(LIST))
    tell(*range(2, store.MOST_KEPT + 2))
    assert [int(each["text"]) for each in ada.items(LIST, limit=500)] == list(range(2, 1002))
    assert ada.get(LIST, after=first).ok()["missed"]
    assert not ada.get(LIST, after=second).ok()["missed"]

    last = hustings.notifications.latest(ada.id)
    clock.ms += store.KEPT_MS + 1000
    assert ada.get(LIST, after=last).ok() == {"items": [], "next": None, "missed": True}
    tell(5000)
    assert [each["text"] for each in ada.items(LIST)] == ["5000"]


def test_a_wait_ends_with_the_next_notification(hustings, ada):
    assert ada.get(LIST, wait=0.01).ok()["items"] == []
    threading.Timer(0.05, hustings.notifications.about_account, [ada.id, "News"]).start()
    assert [each["text"] for each in ada.get(LIST, wait=30).ok()["items"]] == ["News"]


def test_a_stream_resumes_with_no_gap(service, wire):
    ada, ben = wire.sign_up(), wire.sign_up()
    with listening(service.url, ben, "/v1/me/stream") as stream:
        _, (_, cursor, _) = next(stream), next(stream)
    missed = [ada.create("me", ben)["id"] for _ in range(2)]
    with listening(service.url, ben, "/v1/me/stream", last=cursor) as stream:
        told = ((id_, data) for name, id_, data in stream if name == "notification")
        heard = [next(told), next(told)]
        missed.append(ada.create("me", ben)["id"])
        heard.append(next(told))
    assert {data["match"] for _, data in heard} == set(missed)
    assert [id_ for id_, _ in heard] == [each["id"] for each in ben.items(LIST)]


def test_last_gives_only_the_newest(hustings, ada):
    for number in range(5):
        hustings.notifications.about_account(ada.id, str(number))
    everything = ada.items(LIST)
    assert len(everything) == 5
    assert ada.items(LIST, last=3) == ada.items(LIST, last=3, limit=2) == everything[2:]
    assert ada.items(LIST, last=3, after=everything[3]["id"]) == everything[4:]
    assert ada.items(LIST, last=5) == ada.items(LIST, last=1000) == everything
    assert ada.get(LIST, last=0).wrong_fields() == {"last"}
