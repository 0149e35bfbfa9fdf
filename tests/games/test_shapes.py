from dataclasses import dataclass
from typing import Literal

import pytest
from marshmallow import ValidationError

from games import shapes
from games.protocol import Effect, Move


@dataclass(frozen=True)
class Share:
    seat: int


@dataclass(frozen=True)
class Bid(Move):
    amount: int
    cards: tuple[str, ...] = ()
    shares: tuple[Share, ...] = ()
    rival: int | None = None
    final: bool = False
    type: Literal["bid"] = "bid"


@dataclass(frozen=True)
class Dealt(Effect):
    hands: tuple[tuple[str, ...], ...]
    type: Literal["dealt"] = "dealt"

    def apply(self, state):
        state.hands = self.hands

    def text(self, words):
        return "The cards are dealt."


@dataclass(frozen=True)
class Options:
    rounds: int = 3


class Auction:
    move_types = (Bid,)
    effect_types = (Dealt,)
    options_type = Options


GAME = Auction()


def errors_of(sent):
    with pytest.raises(ValidationError) as refused:
        shapes.load_move(GAME, sent)
    return refused.value.messages


def test_a_move_survives_json_with_its_tuples():
    move = Bid(5, ("ace", "two"), (Share(1),), rival=2, final=True)
    sent = shapes.plain(move)
    assert (sent["type"], sent["cards"], sent["shares"]) == ("bid", ["ace", "two"], [{"seat": 1}])
    assert shapes.load_move(GAME, sent) == move


def test_fields_with_defaults_may_be_left_out():
    assert shapes.load_move(GAME, {"type": "bid", "amount": 1}) == Bid(1)


@pytest.mark.parametrize("sent", [{}, {"type": "fold"}, {"type": None}, {"type": ["bid"]}])
def test_an_unknown_type_is_answered_with_the_known_ones(sent):
    assert errors_of(sent) == {"type": ["Must be one of: bid."]}


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *[("amount", value) for value in ("3", 3.7, 3.0, True, None, [3], 2**53, -(2**53))],
        *[("final", value) for value in (1, 0, "yes", "true", None)],
        *[("cards", value) for value in ("ace", [1], [None], {"ace": 1}, None)],
        *[("shares", value) for value in ([1], [{}], [{"seat": "1"}], [{"seat": 1, "x": 1}])],
        *[("rival", value) for value in ("1", False)],
        ("unheard_of", 1),
    ],
)
def test_a_wrong_value_is_refused_by_its_field(field, value):
    assert list(errors_of({"type": "bid", "amount": 1, field: value})) == [field]


def test_a_missing_field_is_named():
    assert list(errors_of({"type": "bid"})) == ["amount"]


def test_the_largest_exact_integer_is_taken():
    assert shapes.load_move(GAME, {"type": "bid", "amount": 2**53 - 1}).amount == 2**53 - 1


def test_options_have_defaults_and_are_as_strict_as_moves():
    assert shapes.load_options(GAME, {}) == Options(3)
    with pytest.raises(ValidationError, match="rounds"):
        shapes.load_options(GAME, {"rounds": "4"})


def test_an_effect_survives_json_with_tuples_at_every_depth():
    effect = Dealt((("ace", "two"), ()), rule="XX-1")
    stored = shapes.plain(effect)
    assert stored == {"type": "dealt", "rule": "XX-1", "hands": [["ace", "two"], []]}
    assert shapes.load_effect(GAME, stored) == effect


def test_an_effect_is_hidden_unless_it_says_otherwise():
    assert not any(Dealt((), rule="XX-1").seen_by(viewer) for viewer in (0, 1, None))
