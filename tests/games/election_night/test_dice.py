"""The dice and the draw."""

import pytest

from games.election_night.moves import Pass, Reroll, Steal, TakeDice, TakeOne
from games.protocol import Ask
from tests.games.election_night.given import FIVES, given
from tests.games.simulation import Loaded


def test_en_11_en_35_a_blank_draws_both_top_cards_and_only_their_types_are_public():
    match = given()
    tops = [f"political-{match.state.decks[0][0]}", f"social-{match.state.decks[2][0]}"]
    match.rolls("political", "social")
    assert (match.hand(0), match.held(0)) == (tops, (1, 0, 1, 0))
    assert [match.latest("cards.seen")[0].seen_by(s) for s in (0, 1, None)] == [True, False, False]
    assert match.asks == (Ask(0, "claim"),)


def test_en_12_a_double_gives_two_cards():
    assert given().rolls("social", "social").held(0) == (0, 0, 2, 0)


def test_en_13_the_action_die_has_four_actions_and_two_blanks():
    faces = []
    for face in range(1, 7):
        match = given()
        match.chance = Loaded(1, 2, face)
        faces.append(match.makes(Pass()).state.action)
    assert faces == ["steal", "scandal", "reroll", "wild", "blank", "blank"]


def test_en_14_en_15_a_steal_takes_a_random_card_of_one_type_from_an_opponent():
    hands = {1: ["social-1", "social-4"], 2: ["social-2"]}
    match = given(4, hands).rolls("political", "financial", "steal", then=[2])
    assert match.listed == [TakeDice(), Steal(1, "social")]
    assert match.refuses(Steal(2, "social")) == match.refuses(Steal(1, "religious")) == "EN-15"
    match.makes(Steal(1, "social"))
    assert (match.hand(0), match.hand(1)) == (["social-4"], ["social-1"])
    assert [s for s in (0, 1, 2, 3, None) if match.latest("card.passed")[0].seen_by(s)] == [0, 1]


def test_en_16_a_scandal_leaves_one_die():
    match = given().rolls("political", "social", "scandal")
    assert match.refuses(TakeDice()) == match.refuses(TakeOne("religious")) == "EN-16"
    assert match.makes(TakeOne("social")).held(0) == (0, 0, 1, 0)
    assert given().rolls("social", "social", "scandal").held(0) == (0, 0, 1, 0)


def test_en_17_a_reroll_replaces_both_dice_once():
    match = given().rolls("political", "social", "reroll", then=[2, 4]).makes(Reroll())
    assert match.held(0) == (0, 1, 0, 1)
    assert match.refuses(Reroll()) == "EN-22"


def test_en_18_a_wild_gives_one_card_of_any_type():
    match = given().rolls("political", "social", "wild").makes(TakeOne("religious"))
    assert match.held(0) == (0, 0, 0, 1)


@pytest.mark.parametrize("action", ["steal", "reroll", "wild"])
def test_an_action_may_be_left_unused(action):
    match = given(hands={1: FIVES}).rolls("political", "social", action)
    assert match.makes(TakeDice()).held(0) == (1, 0, 1, 0)


def test_en_19_discards_are_shuffled_in_when_the_deck_runs_out_in_mid_draw():
    match = given()
    match.state.decks[0], match.state.discards[0] = (5,), (2, 2, 2)
    assert match.rolls("political", "political").hand(0) == ["political-2", "political-5"]
    assert (match.state.decks[0], match.state.discards[0]) == ((2, 2), ())


def test_en_20_with_no_deck_and_no_discards_the_draw_is_lost():
    match = given()
    match.state.decks[0] = ()
    assert match.rolls("political", "social").held(0) == (0, 0, 1, 0)
