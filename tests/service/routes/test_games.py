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


def test_an_unknown_game_or_version_is_told_what_there_is(api, game):
    assert game.key in api.get("/v1/games/chess").problem(404, "not-found")["detail"]
    api.get(f"/v1/games/{game.key}", rules_version=99).problem(404, "not-found")
