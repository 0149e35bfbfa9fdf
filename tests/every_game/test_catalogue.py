"""What a game declares before any match: its rules, cards, shapes and variants."""

import re
from collections import Counter
from pathlib import Path

import pytest

from games import shapes
from games.protocol import BadSetup
from tests.every_game.sample import package_of

GAME_TESTS = Path(__file__).parent.parent / "games"


def repeated(items):
    return [item for item, count in Counter(items).items() if count > 1]


def test_every_rule_has_an_id_a_mark_and_words(game):
    assert game.rules
    for rule in game.rules.values():
        assert re.fullmatch(r"[A-Z]{2}-[1-9]\d*", rule.id)
        assert rule.mark in ("printed", "ruling", "house")
        assert rule.text.strip()


def test_every_rule_has_a_test_that_names_it(game):
    files = (GAME_TESTS / package_of(game)).rglob("test_*.py")
    source = "\n".join(file.read_text(encoding="utf-8") for file in files)
    names = [f"{name}_" for name in re.findall(r"^\s*def (test_\w+)", source, re.MULTILINE)]
    untested = [
        rule
        for rule in game.rules
        if not any(f"_{rule.lower().replace('-', '_')}_" in name for name in names)
    ]
    assert not untested


def test_every_card_has_its_own_name_and_line(game):
    cards = game.cards.values()
    assert all(card.name.strip() and card.line.strip() and card.text.strip() for card in cards)
    assert not repeated(card.name for card in cards)
    assert not repeated(card.line for card in cards)


def test_cards_fit_their_schemas(game):
    assert game.cards
    for key, card in game.cards.items():
        assert card.key == key
        assert type(card) in game.card_types
        assert shapes.schema_for(type(card)).validate(shapes.plain(card)) == {}


def test_tags_are_distinct(game):
    assert not repeated(map(shapes.tag_of, game.move_types))
    assert not repeated(map(shapes.tag_of, game.effect_types))


def test_variants_are_named_apart_and_can_be_set_up(game):
    assert game.variants
    assert not repeated(variant.name for variant in game.variants)
    for variant in game.variants:
        options = shapes.load_options(game, dict(variant.options))
        assert shapes.load_options(game, shapes.plain(options)) == options
        game.check(variant.seats, options)


def test_too_few_or_too_many_seats_are_refused(game):
    for seats in (game.seat_counts[0] - 1, game.seat_counts[-1] + 1):
        with pytest.raises(BadSetup) as refused:
            game.check(seats, shapes.load_options(game, {}))
        assert refused.value.field == "seats"
