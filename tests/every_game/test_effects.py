"""Effects are the whole record of a match: they rebuild it, explain it and lose nothing."""

import dataclasses
import enum

from games import shapes
from tests.every_game.sample import leaves


def test_the_inventory_never_changes(sample):
    for match in sample.matches:
        dealt = sample.game.inventory(match[0].state)
        assert dealt.total() > 0
        for at in match:
            assert sample.game.inventory(at.state) == dealt, f"Not conserved by {at.step.move}."


def test_stored_effects_rebuild_every_position(sample):
    for match in sample.matches:
        state = sample.game.new_state(len(sample.seats), sample.options)
        for at in match:
            for effect in at.step.effects:
                loaded = shapes.load_effect(sample.game, shapes.plain(effect))
                assert loaded == effect
                loaded.apply(state)
            assert state == at.state, f"The replay parts ways at {at.step.move}."


def test_the_same_seed_and_moves_give_the_same_effects(sample):
    assert [at.step for at in sample.record(0)] == [at.step for at in sample.matches[0]]


def test_effects_are_declared_and_cite_a_rule(sample):
    assert {type(effect) for effect in sample.effects} <= set(sample.game.effect_types)
    assert {effect.rule for effect in sample.effects} <= sample.game.rules.keys()


def test_effects_and_moves_hold_only_what_canonical_json_keeps_exactly(sample):
    values = leaves(shapes.plain([sample.effects, sample.moves]))
    assert {type(value) for value in values} <= {int, str, bool, type(None)}


def test_every_effect_can_be_told(sample):
    story = [effect.text(sample.words) for effect in sample.effects]
    assert any(story)
    for line in story:
        assert line == line.strip()
        assert not {"{", "}"} & set(line), line


def test_every_order_is_the_result_of_a_shuffle(sample):
    for at in sample.positions:
        for effect in at.step.effects:
            if hasattr(effect, "order"):
                assert effect.order in at.shuffles, f"No shuffle gave the order of {effect.type}."


def test_a_copy_is_equal_and_shares_nothing_mutable(sample):
    for state in sample.stops + sample.ends:
        original = dataclasses.replace(state, departed=frozenset({0}))
        copy = original.copy()
        assert copy == original
        ours = {id(part) for part in mutable_parts(original)}
        shared = [part for part in mutable_parts(copy) if id(part) in ours]
        assert not shared, "The copy shares these."


def mutable_parts(value):
    if value is None or isinstance(value, int | str | range | enum.Enum):
        return
    if dataclasses.is_dataclass(value):
        frozen = value.__dataclass_params__.frozen
        parts = [getattr(value, field.name) for field in dataclasses.fields(value)]
    else:
        frozen = isinstance(value, tuple | frozenset)
        parts = value.values() if hasattr(value, "values") else value
    if not frozen:
        yield value
    for part in parts:
        yield from mutable_parts(part)
