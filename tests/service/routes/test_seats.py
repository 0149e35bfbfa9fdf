import pytest

from tests.service.client import SEED, at

ENTROPY = "ab" * 32


def test_the_last_join_starts_the_match(ada, ben, cat):
    match = ada.create("me", "open", "open")
    first = ben.join(match)["view"]
    assert (first["you"], first["status"]) == (1, "waiting")
    last = cat.join(match)["view"]
    assert (last["you"], last["status"]) == (2, "playing")
    assert last["started_at"]
    assert cat.view(match) == last


def test_a_join_has_a_receipt_for_the_entropy(ada, ben):
    match = ada.create("me", "open")
    joined = ben.join(match, entropy=ENTROPY)
    receipt, event = ben.verified(joined["receipt"]), ada.events(match)[joined["seq"] - 1]
    assert (receipt["kind"], receipt["seat"], event["type"]) == ("join", 1, "seat.joined")
    assert (receipt["entropy"], receipt["commitment"]) == (ENTROPY, match["commitment"])
    assert all(receipt[name] == event[name] for name in ("seq", "hash", "at"))
    assert [seat["entropy_given"] for seat in joined["view"]["seats"]] == [False, True]


def test_a_creator_adds_entropy_by_inviting_themselves(ada, game):
    def dealt(entropy):
        return ada.join(ada.create(ada, "bot", game=game, seed=SEED), entropy=entropy)["view"]

    assert dealt(ENTROPY)["state"] == dealt(ENTROPY)["state"] != dealt("cd" * 32)["state"]


def test_an_invitation_comes_before_an_open_seat(ada, ben):
    assert ben.join(ada.create("me", "open", ben))["view"]["you"] == 2


def test_a_join_that_cannot_be_had_changes_nothing(ada, ben, cat):
    match = ada.create("me", ben, "link", "bot")
    for seat in (None, 0, 3):
        cat.act(match, "join", seat=seat).problem(409, "seat-taken")
    for seat in (1, 2):
        cat.act(match, "join", seat=seat).problem(403, "forbidden")
    assert cat.act(match, "join", seat=4).wrong_fields() == {"seat"}
    assert ben.act(match, "join", entropy="xyz").wrong_fields() == {"entropy"}
    assert ada.view(match) == match


def test_a_player_holds_one_seat(ada, ben):
    match = ada.create("me", "open", "open")
    receipt = ben.join(match)["receipt"]
    assert ben.act(match, "join").problem(409, "seat-taken")["receipt"] == receipt


def test_a_link_code_is_the_creators_alone_and_is_not_in_the_log(hustings, api, ada, ben):
    match = ada.create("me", ben, "link")
    code = match["seats"][2]["code"]
    hustings.projector.catch_up()
    assert ada.view(match)["seats"][2]["code"] == code
    for other in (api, ben):
        assert code not in str([other.view(match), other.view(match, at=1), other.matches()])
    ada.act(match, "cancel").ok(201)
    assert code not in str(api.export(match))


def test_a_link_code_shows_a_private_matchs_terms_until_it_is_used(api, ada, ben):
    def read(code):
        return api.request("GET", at(match, "invitation"), headers={"Invitation-Code": code})

    match = ada.create("me", "link", "link", visibility="private", clock={"move_seconds": 15})
    code, other = (seat["code"] for seat in match["seats"][1:])
    terms = read(code).ok()
    assert (terms["clock"]["move_seconds"], terms["you"]) == (15, None)
    assert other not in str(terms)
    unknown = api.get(at(match)).problem(404, "not-found")["detail"]
    assert read("0" * 24).problem(404, "not-found")["detail"] == unknown
    api.get(at(match, "invitation")).problem(404, "not-found")
    ben.join(match, code=code)
    read(code).problem(404, "not-found")
    ada.act(match, "cancel").ok(201)
    read(other).problem(404, "not-found")


def test_a_link_code_works_once(ada, ben, cat):
    match = ada.create("me", "link", "link")
    code = match["seats"][2]["code"]
    ben.act(match, "join", code="é").problem(403, "forbidden")
    assert ben.act(match, "join", code=code, seat=1).wrong_fields() == {"seat"}
    assert ben.join(match, code=code)["view"]["you"] == 2
    cat.act(match, "join", code=code).problem(403, "forbidden")
    ben.act(match, "leave").ok(201)
    cat.act(match, "join", code=code).problem(403, "forbidden")
    assert cat.join(match, code=ada.view(match)["seats"][2]["code"])["view"]["you"] == 2


def test_a_link_code_opens_a_private_match(ada, ben):
    match = ada.create("me", "link", visibility="private")
    ben.act(match, "join", code="wrong").problem(404, "not-found")
    ben.join(match, code=match["seats"][1]["code"])
    assert ben.view(match)["you"] == 1


@pytest.mark.parametrize("projected", [False, True])
def test_a_private_match_is_a_missing_one_to_outsiders(hustings, api, ada, ben, cat, projected):
    match, missing = ada.create("bot", ben, visibility="private"), {"id": "0" * 26}
    if projected:
        hustings.projector.catch_up()
    assert ada.view(match) == ben.view(match)

    def tries(match):
        for outsider in (api, cat):
            yield from (outsider.get(at(match, part)) for part in ("", "events", "head", "export"))
            yield from (outsider.get(at(match), **q) for q in ({"at": 9}, {"as": 0}, {"wait": 1}))
        yield from (cat.act(match, action) for action in ("join", "leave", "cancel", "resign"))
        yield cat.act(match, "moves", decision="x", move={})

    for real, other in zip(tries(match), tries(missing), strict=True):
        assert real.problem(404, "not-found") == other.json


def test_a_seat_that_is_left_is_open_again(ada, ben, cat):
    match = ada.create("me", "open", "open")
    ben.join(match)
    view = ben.act(match, "leave").ok(201)["view"]
    assert (view["you"], view["seats"][1]) == (None, match["seats"][1])
    ben.act(match, "leave").problem(403, "forbidden")
    assert cat.join(match)["view"]["you"] == 1


def test_only_the_creator_cancels(ada, ben):
    match = ada.create("open", ben)
    ben.act(match, "cancel").problem(403, "forbidden")
    assert ada.act(match, "cancel").ok(201)["view"]["status"] == "cancelled"
    for player, action in ((ben, "join"), (ben, "leave"), (ada, "cancel")):
        player.act(match, action).problem(409, "wrong-status")


def test_each_action_has_its_status(ada, ben, cat):
    match = ada.create("me", "open")
    ada.act(match, "resign").problem(409, "wrong-status")
    ben.join(match)
    for player, action in ((cat, "join"), (ben, "leave"), (ada, "cancel")):
        player.act(match, action).problem(409, "wrong-status")
    cat.act(match, "resign").problem(403, "forbidden")


def test_whoever_resigns_does_not_win(ada, ben, game):
    match = ada.start(ben, game=game)
    view = ada.request("POST", at(match, "resign")).ok(201)["view"]
    assert (view["status"], view["seats"][0]["status"]) == ("finished", "resigned")
    assert (view["result"]["winners"], view["decision"], view["waiting_for"]) == ([1], None, [])
    assert {each["seat"]: each["rank"] for each in view["result"]["standings"]} == {1: 1, 0: 2}
    ben.act(match, "resign").problem(409, "wrong-status")
