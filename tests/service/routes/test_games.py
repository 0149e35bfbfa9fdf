from games import registry


def test_every_game_is_listed(api):
    assert [game["id"] for game in api.items("/v1/games")] == registry.keys()


def test_the_list_of_games_is_paged_like_any_other(api, game, monkeypatch):
    other = type("Other", (type(game),), {"key": "other"})(game.version)
    monkeypatch.setitem(registry._GAMES, other.key, {other.version: other})
    assert len(api.get("/v1/games", limit=1).ok()["items"]) == 1
    assert [each["id"] for each in api.items("/v1/games", limit=1)] == registry.keys()


def test_a_game_comes_with_its_rules_and_cards(api, game):
    served = api.get(f"/v1/games/{game.key}").ok()
    assert served["versions"] == registry.versions(game.key)
    assert [rule["id"] for rule in served["rules"]] == list(game.rules)
    assert all(rule["text"] and "mark" in rule for rule in served["rules"])
    assert [card["key"] for card in served["cards"]] == list(game.cards)
    assert api.get(f"/v1/games/{game.key}", rules_version=game.version).ok() == served


def test_the_listed_defaults_are_those_of_a_match(ada, game):
    options = ada.get(f"/v1/games/{game.key}").ok()["options"]
    defaults = {option["name"]: option["default"] for option in options}
    assert ada.create("me", "open", game=game)["options"] == defaults


def test_an_option_of_a_later_version_is_no_part_of_version_1(ada):
    game = registry.find("cubicles")
    for version, added in ((1, set()), (2, {"late_charge"})):
        served = ada.get("/v1/games/cubicles", rules_version=version).ok()
        view = ada.create("me", "bot", game=game, rules_version=version)
        names = {option["name"] for option in served["options"]}
        assert names == view["options"].keys() == {"auction", "rotate_start", *added}
        assert view["state"].keys() & {"late_charge"} == added
    terms = {"game": "cubicles", "seats": [{"kind": "me"}, {"kind": "bot"}]}
    terms["options"] = {"late_charge": True}
    assert ada.post("/v1/matches", **terms).ok(201)["state"]["late_charge"] is True
    refused = ada.post("/v1/matches", **terms, rules_version=1).problem(422, "invalid")
    assert "late_charge" in str(refused)


def test_an_unknown_game_or_version_is_told_what_there_is(api, game):
    assert game.key in api.get("/v1/games/chess").problem(404, "not-found")["detail"]
    api.get(f"/v1/games/{game.key}", rules_version=99).problem(404, "not-found")
