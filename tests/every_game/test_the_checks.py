"""The checks can fail: each of these flaws, planted in a real game, is caught."""

import copy
from importlib import import_module

import pytest

from games import registry
from games.protocol import Refusal, Table
from tests.every_game import test_choices as choices
from tests.every_game import test_effects as effects
from tests.every_game import test_leaks as leaks
from tests.every_game.sample import Sample, package_of
from tests.games.simulation import Seeded, at_random

GAME = registry.every_version()[0]


class LeakingView:
    def view(self, state, seat):
        return self.open_view(state)


class LeakingPrompt:
    def prompt(self, state, ask, words):
        return repr(self.open_view(state))


class LeakingRefusal:
    def decide(self, table, seat, move):
        try:
            super().decide(table, seat, move)
        except Refusal as refusal:
            raise Refusal(refusal.rule, repr(self.open_view(table.state))) from None


class EchoingRefusal:
    def decide(self, table, seat, move):
        try:
            super().decide(table, seat, move)
        except Refusal as refusal:
            raise Refusal(refusal.rule, f"{move} is not allowed.") from None


class RefusalAfterADraw:
    def decide(self, table, seat, move):
        try:
            super().decide(table, seat, move)
        except Refusal:
            table.chance.roll(6)
            raise


class DoubledCard:
    """The last move copies a card, and no effect says so."""

    def decide(self, table, seat, move):
        super().decide(table, seat, move)
        if not self.asks(table.state):
            lists = (part for part in effects.mutable_parts(table.state) if isinstance(part, list))
            pile = next(part for part in lists if part and str(part[0]) in self.cards)
            pile.append(pile[0])


class StackedDeck:
    def setup(self, table, first_seat):
        stacked = Table(table.state, Seeded(0))
        super().setup(stacked, first_seat)
        table.effects += stacked.effects


class OneLabel:
    def label(self, state, seat, move, words):
        return "Play"


def played(game):
    return Sample(game, game.variants[0], players=(at_random,))


@pytest.mark.parametrize(
    ("flaw", "check", "complaint"),
    [
        (LeakingView, leaks.test_twins_look_the_same, "A leak"),
        (LeakingView, leaks.test_a_view_names_only_cards_that_the_viewer_was_shown, "A leak"),
        (LeakingPrompt, leaks.test_twins_look_the_same, "A leak"),
        (LeakingRefusal, leaks.test_twins_refuse_alike, "A leak"),
        (EchoingRefusal, choices.test_a_mangled_move_is_played_whole_or_refused_untouched, "echo"),
        (
            RefusalAfterADraw,
            choices.test_a_mangled_move_is_played_whole_or_refused_untouched,
            "late",
        ),
        (DoubledCard, effects.test_the_inventory_never_changes, "Not conserved"),
        (DoubledCard, effects.test_stored_effects_rebuild_every_position, "parts ways"),
        (StackedDeck, effects.test_every_order_is_the_result_of_a_shuffle, "No shuffle"),
        (OneLabel, choices.test_labels_tell_the_listed_moves_apart, "Two moves"),
    ],
)
def test_a_flaw_is_caught(flaw, check, complaint):
    broken = object.__new__(type(flaw.__name__, (flaw, type(GAME)), {}))
    vars(broken).update(vars(GAME))
    sample = played(broken)
    with pytest.raises(AssertionError, match=complaint):
        check(sample)


def test_effects_that_are_all_public_are_caught(monkeypatch):
    for shape in GAME.effect_types:
        monkeypatch.setattr(shape, "seen_by", lambda effect, seat: True)
    with pytest.raises(AssertionError, match="A leak"):
        leaks.test_effects_name_no_card_that_the_view_keeps_hidden(played(GAME))


def test_a_shallow_copy_is_caught(monkeypatch):
    sample = played(GAME)
    monkeypatch.setattr(type(sample.ends[0]), "copy", copy.copy)
    with pytest.raises(AssertionError, match="shares"):
        effects.test_a_copy_is_equal_and_shares_nothing_mutable(sample)


@pytest.mark.parametrize(
    ("check", "complaint"),
    [
        (leaks.test_twins_differ_in_every_kind_of_decision, "alike"),
        (leaks.test_twins_hold_the_same_cards_in_other_hands, "afresh"),
    ],
)
def test_a_disguise_that_changes_nothing_is_caught(monkeypatch, check, complaint):
    twin = import_module(f"tests.games.{package_of(GAME)}.twin")
    monkeypatch.setattr(twin, "disguise", lambda state, seat, rng: state)
    with pytest.raises(AssertionError, match=complaint):
        check(played(GAME))
