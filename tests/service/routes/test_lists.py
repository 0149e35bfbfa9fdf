import pytest

from events.times import millis, now
from tests.running import wait_until
from tests.service.client import next_to_move


def ids(matches):
    return [match["id"] for match in matches]


def later(view, moment="created_at"):
    """Lets the clock pass the view's time, so that the order of a list is certain."""
    wait_until(lambda: now() > millis(view[moment]) + 1)
    return view


def test_an_item_is_a_view_without_the_game(hustings, ada, ben, game):
    view = ada.start(ben, game=game)
    hustings.projector.catch_up()
    short = {name: view[name] for name in view.keys() - {"state", "decision", "anytime"}}
    assert ada.matches(game=game.key) == [short]


def test_filters_narrow_the_lobby(hustings, api, ada, ben, cat):
    waiting = later(ada.create("me", cat, tags=["cup", "cup-2"]))
    playing = later(ben.start(ada, tags=["cup-2"]))
    finished = later(ben.start(cat, tags=["cup"]))
    cancelled = later(cat.create("open", "open"))
    hustings.projector.catch_up()
    ben.act(finished, "resign").ok(201)
    cat.act(cancelled, "cancel").ok(201)
    hustings.projector.catch_up()
    for filters, expected in [
        ({}, [cancelled, finished, playing, waiting]),
        ({"status": "waiting"}, [waiting]),
        ({"status": "playing"}, [playing]),
        ({"status": "finished"}, [finished]),
        ({"status": "cancelled"}, [cancelled]),
        ({"player": cat.id}, [finished]),
        ({"creator": ben.id}, [finished, playing]),
        ({"tag": "cup"}, [finished, waiting]),
        ({"player": ada.id, "creator": ben.id, "tag": "cup-2"}, [playing]),
        ({"player": ada.id, "status": "finished"}, []),
        ({"finished_after": "0001-01-01T00:00:00+02:00"}, [finished]),
        ({"finished_after": "9999-12-31T23:59:59-02:00"}, []),
    ]:
        assert ids(api.matches(**filters, limit=1)) == ids(expected), filters


def test_finished_after_leaves_out_its_own_moment(hustings, ada, ben):
    older, newer = ada.start(ben), ada.start(ben)
    first = later(ada.act(newer, "resign").ok(201)["view"], "finished_at")
    ada.act(older, "resign").ok(201)
    hustings.projector.catch_up()
    assert ids(ada.matches(finished_after=first["finished_at"])) == [older["id"]]


@pytest.mark.parametrize("visibility", ["unlisted", "private"])
def test_only_its_own_players_find_a_match_that_is_not_public(
    hustings, api, ada, ben, cat, visibility
):
    match = ada.start(ben, visibility=visibility, tags=["cup"])
    hustings.projector.catch_up()
    for filters in ({}, {"tag": "cup"}, {"player": ada.id}, {"creator": ada.id}):
        assert api.matches(**filters) == cat.matches(**filters) == []
    assert ids(ben.matches(player=ben.id)) == [match["id"]]
    assert api.get(f"/v1/matches/{match['id']}").status == (404 if visibility == "private" else 200)


def test_a_cursor_holds_its_place_while_matches_come_and_go(hustings, ada):
    made = [ada.create("me", "open") for _ in range(53)]
    made.sort(key=lambda match: (match["created_at"], match["id"]), reverse=True)
    hustings.projector.catch_up()
    first = ada.get("/v1/matches", status="waiting").ok()
    assert ids(first["items"]) == ids(made[:50])
    ada.create("me", "open")
    ada.act(made[49], "cancel").ok(201)
    hustings.projector.catch_up()
    rest = ada.get("/v1/matches", status="waiting", cursor=first["next"], limit=3).ok()
    assert (ids(rest["items"]), rest["next"]) == (ids(made[50:]), None)


@pytest.mark.parametrize("field", ["game", "status", "player", "tag", "finished_after", "colour"])
def test_a_wrong_filter_is_named(api, field):
    assert api.get("/v1/matches", **{field: "No such"}).wrong_fields() == {field}


@pytest.mark.parametrize(
    "path", ["/v1/games?", "/v1/matches?", "/v1/me/inbox?", "/v1/players?name=Ada&", "EVENTS?"]
)
def test_every_list_takes_a_limit_and_a_cursor(ada, path):
    path = path.replace("EVENTS", f"/v1/matches/{ada.create('me', 'open')['id']}/events")
    assert ada.get(f"{path}limit=500").ok().keys() == {"items", "next"}
    for wrong in ("limit=0", "limit=501", "limit=x", "cursor=x"):
        assert ada.get(path + wrong).wrong_fields() == {wrong.partition("=")[0]}


@pytest.mark.parametrize("answer", ["join", "leave"])
def test_an_invitation_waits_until_it_is_answered(hustings, ada, ben, answer):
    match = ada.create("me", ben, "open", visibility="unlisted")
    hustings.projector.catch_up()
    place = {"match": match["id"], "game": match["game"], "seq": match["seq"], "seat": 1}
    host = {"id": ada.id, "name": "Ada"}
    people = {"players": [host], "sender": host}
    assert ben.inbox() == [{"kind": "invitation", **place, "deadline": None, **people}]
    assert ada.inbox() == []
    ben.act(match, answer).ok(201)
    hustings.projector.catch_up()
    assert ben.inbox() == []


def test_the_inbox_follows_the_decisions(hustings, ada, ben, game):
    view = ada.start(ben, game=game)
    for _ in range(6):
        hustings.projector.catch_up()
        items = [item for item in ada.inbox() + ben.inbox() if item["kind"] == "decision"]
        asked = {each["seat"]: each["deadline"] for each in view["waiting_for"]}
        assert {item["seat"]: item["deadline"] for item in items} == asked
        player, view = next_to_move(view, [ada, ben])
        view = player.move(view)["view"]
    ada.act(view, "resign").ok(201)
    hustings.projector.catch_up()
    assert ada.inbox() == ben.inbox() == []


def test_the_inbox_is_soonest_first(hustings, ada, ben):
    invitation = ben.create("me", ada)
    slow, fast, middling = (
        ada.start(ben, first_seat=0, clock={"move_seconds": seconds}) for seconds in (900, 90, 300)
    )
    hustings.projector.catch_up()
    found = [item["match"] for item in ada.items("/v1/me/inbox", limit=1)]
    assert found == ids([fast, middling, slow, invitation])


def test_joinable_lists_only_tables_that_a_stranger_can_help_to_start(hustings, api, ada, ben):
    good = [ada.create(*seats) for seats in (["me", "open"], ["me", "open", ben], ["open", "link"])]
    deserted, declined, called_off = (ada.create("me", "open", *more) for more in ([], [ben], []))
    ada.act(deserted, "leave").ok(201)
    ben.act(declined, "leave").ok(201)
    ada.act(called_off, "cancel").ok(201)
    others = [deserted, declined, called_off, ada.create("me", ben), ada.create("me", "link")]

    def listed(joinable):
        hustings.projector.catch_up()
        return {match["id"] for match in api.matches(joinable=joinable)}

    assert listed("true") == {match["id"] for match in good}
    assert listed("false") == {match["id"] for match in others}
    ada.join(deserted)
    assert deserted["id"] in listed("true")


@pytest.fixture
def rows_read(hustings, monkeypatch):
    read, rows = [], hustings.projections.rows
    monkeypatch.setattr(hustings.projections, "rows", lambda ids: read.extend(ids) or rows(ids))
    return read


def test_two_filters_read_the_shorter_list(hustings, api, ada, ben, rows_read):
    tagged = [ben.create("me", "open", tags=["cup"]) for _ in range(3)]
    for _ in range(6):
        ada.create("me", "open")
    hustings.projector.catch_up()
    assert api.matches(player=ada.id, tag="none") == rows_read == []
    assert api.matches(player=ada.id, tag="cup") == []
    assert sorted(rows_read) == sorted(ids(tagged))


def test_a_page_of_a_rare_filter_stops_short_and_says_where_to_go_on(
    hustings, ada, rows_read, monkeypatch
):
    monkeypatch.setattr("projections.lobby.MOST_LOOKED_AT", 2)
    hidden = later(ada.create("me", "open", visibility="unlisted", tags=["cup"]))
    for _ in range(5):
        ada.create("me", "open")
    hustings.projector.catch_up()
    page = ada.get("/v1/matches", player=ada.id, tag="cup", limit=1).ok()
    assert (page["items"], len(rows_read)) == ([], 2)
    assert ids(ada.matches(player=ada.id, tag="cup", limit=1)) == [hidden["id"]]
