"""Paying for states, and the partner's card."""

import random
from itertools import combinations

import orjson

from games.election_night.cards import FACES, INFLUENCES, keys_of
from games.election_night.moves import AskPartner, Claim, Give, Nominate, Pass, TakeDice, TakeOne
from games.election_night.payments import cover
from games.election_night.state import Wish
from games.protocol import Ask
from tests.games.election_night.given import BOX, FIVES, GAME, ROW, Match, given, price

ALASKA = price("alaska")
WANTED = INFLUENCES[FACES[ALASKA[0]][0]]


def test_en_22_one_state_is_claimed_paid_for_and_replaced():
    match = given(hands={0: ALASKA * 2})
    assert Pass() in match.listed
    assert match.refuses(Claim("maine", ALASKA)) == "EN-22"
    seen = match.makes(Claim("alaska", ALASKA)).view(0)
    assert (seen.campaigns[0].states, seen.discards, seen.turn) == (("alaska",), ALASKA, 1)
    assert len(seen.row) == 3


def test_en_23_any_payment_that_covers_each_type_is_taken_with_no_change():
    match = given(hands={0: [*FIVES, *ALASKA]})
    assert match.refuses(Claim("alaska", ALASKA * 2)) == "EN-23"
    assert match.refuses(Claim("alaska", (f"{WANTED}-5",))) == "EN-24"
    assert Claim("alaska", tuple(FIVES)) not in match.listed
    assert match.makes(Claim("alaska", tuple(FIVES))).view(0).discards == tuple(FIVES)


def test_en_24_modifiers_touch_only_printed_types_and_stop_at_zero():
    race = given(modifiers=(-1,) * 4).view(0).row[0]
    assert race.needs[0] == tuple(cost and cost + 1 for cost in race.cost)
    assert given(modifiers=(3,) * 4).makes(Claim("alaska")).state.votes == [3, 0]


def test_en_25_the_row_shrinks_at_the_end():
    assert given(hands={0: ALASKA}, last=True).makes(Claim("alaska", ALASKA)).state.row == ROW[1:]


def test_the_listed_payment_is_the_cheapest():
    rng = random.Random(0)
    for _ in range(100):
        held = tuple(sorted(rng.choices(range(1, 6), k=7)))
        amount = rng.randint(0, sum(held))
        ways = [(sum(c), n) for n in range(8) for c in combinations(held, n) if sum(c) >= amount]
        assert (sum(cover(held, amount)), len(cover(held, amount))) == min(ways)


def test_en_21_a_hand_of_100_cards_makes_a_small_view():
    match = given(4, {0: keys_of(BOX.decks)}, row=[*ROW, "california", "florida"])
    labels = [GAME.label(match.state, 0, move, match.words) for move in match.listed]
    assert (len(match.hand(0)), len(labels)) == (100, 6)
    assert len(orjson.dumps([match.view(0), match.listed, labels])) < 8_000


def asking():
    return given(4, {0: ALASKA[1:], 2: FIVES}).makes(AskPartner("alaska", WANTED))


def test_en_31_a_partners_card_helps_to_win_a_state():
    match = asking()
    assert match.asks == (Ask(2, "partner", reaction=True),)
    assert match.advice == Give(f"{WANTED}-5")
    match.makes(match.advice).makes(match.advice)
    assert (match.state.votes[0], len(match.hand(2))) == (3, 3)
    assert given().refuses(AskPartner("alaska", WANTED)) == "EN-31"


def test_en_32_only_the_team_sees_the_wish_and_an_unspent_card_goes_back():
    match = asking()
    assert match.refuses(Give("social-1")) == "EN-32"
    match.makes(Give("social-5"))
    assert match.view(2).request.wish == Wish("alaska", WANTED)
    assert (match.view(1).request.wish, match.view(1).request.card) == (None, None)
    assert match.refuses(AskPartner("ohio", WANTED)) == "EN-32"
    assert match.makes(Pass()).hand(2) == FIVES


def test_en_32_a_card_left_out_of_the_claim_goes_back():
    match = given(4, {0: ALASKA, 2: FIVES}).makes(AskPartner("ohio", "social"))
    assert match.makes(Give("social-5")).makes(Claim("alaska", ALASKA)).hand(2) == FIVES


def test_en_34_after_20_quiet_rounds_the_nearest_seat_gets_a_state_each_round():
    match = given(hands={1: ALASKA[1:]})
    match.state.turn_number = 38
    assert not match.makes(Pass()).latest("state.called")
    match = given(hands={1: ALASKA[1:]})
    match.state.turn_number = 40
    [call] = match.makes(Pass()).latest("state.called")
    assert (call.seat, call.state, call.cards) == (1, "alaska", ALASKA[1:])
    while len(match.state.won[0] + match.state.won[1]) < 2:
        match.makes(Pass() if match.state.phase == "claim" else match.default)
    assert match.state.turn_number == 43


def test_en_34_level_shortfalls_go_to_the_seat_with_fewer_votes():
    match = given(votes=[9, 4])
    match.state.turn_number = 40
    assert match.makes(Pass()).state.won == [(), ("alaska",)]


def test_en_36_default_moves():
    assert Match().default == Nominate("penny-ledgerwood")
    assert given().rolls("social", "political", "scandal").default == TakeOne("social")
    assert given().rolls("social", "political", "wild").default == TakeDice()
    assert given(hands={0: [*ALASKA, *price("ohio")]}).default.state == "ohio"
    assert (given().default, asking().default) == (Pass(), Give())
