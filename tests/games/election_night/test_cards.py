"""The cards, the options and the choice of candidates."""

import re
from collections import Counter

import pytest
from marshmallow import ValidationError

from games import shapes
from games.election_night.cards import FACES, INFLUENCES
from games.election_night.moves import Claim, Nominate
from games.protocol import BadSetup
from tests.games.election_night.given import BOX, GAME, Match, exactly, given

STRENGTHS = {"democrat": {1, 2}, "republican": {1, 3}, "independent": {0, 1}, "green": {0, 2}}


def printed_modifiers(card):
    found = re.findall(r"(\d) (less|more) (\w+)", card.text)
    amounts = {kind: int(n) if way == "less" else -int(n) for n, way, kind in found}
    return [amounts.get(kind, 0) for kind in INFLUENCES]


def test_en_1_en_2_four_shuffled_decks_hold_five_cards_of_each_value():
    decks = Match().state.decks
    assert len(set(decks)) == 4
    assert all(Counter(deck) == dict.fromkeys(range(1, 6), 5) for deck in decks)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_en_3_en_9_one_more_state_than_seats_is_up_before_candidates_are_chosen(seats):
    seen = Match(seats).view(None)
    assert (len(seen.row), seen.states_left, seen.phase) == (seats + 1, 50 - seats, "candidate")


@pytest.mark.parametrize("year", [2012, 2024])
def test_en_4_en_5_costs_are_split_by_size_and_the_types_weigh_the_same(year):
    states = BOX.states.values()
    assert len({card.code for card in states}) == 51
    assert sum(card.votes(year) for card in states) == 538
    assert {sum(card.cost(year)[index] for card in states) for index in range(4)} == {134, 135}
    for card in states:
        votes, parts = card.votes(year), sorted(filter(None, card.cost(year)))
        ratio = range(1, 3 if votes <= 6 else 4 if votes <= 15 else 5)
        assert sum(parts) == votes
        assert all(abs(p - votes * r / sum(ratio)) < 1 for p, r in zip(parts, ratio, strict=True))


@pytest.mark.parametrize("year", [2024.0, True, "2024", 2020, None])
def test_en_5_only_the_two_years_are_taken(year):
    assert shapes.load_options(GAME, {}).apportionment == 2024
    with pytest.raises(ValidationError):
        shapes.load_options(GAME, {"apportionment": year})


@pytest.mark.parametrize("year", [2012, 2024])
def test_every_state_costs_and_gives_what_its_text_says(year):
    for key, card in BOX.states.items():
        text = card.text.split("In 2012")[-1 if year == 2012 else 0]
        votes, *parts = re.findall(r"(\d+) (\w+)", text)
        cards = exactly([sum(int(n) for n, kind in parts if kind == each) for each in INFLUENCES])
        match = given(hands={0: cards}, row=[key], apportionment=year)
        assert match.refuses(Claim(key, cards[1:])) == "EN-24"
        assert match.makes(Claim(key, cards)).state.votes == [int(votes[0]), 0]


def test_every_influence_card_pays_what_its_text_says():
    for key in FACES:
        value, kind = re.match(r"Pays (\d) (\w+)", GAME.cards[key].text).groups()
        assert (GAME.cards[key].value, GAME.cards[key].influence) == (int(value), kind)
        left = [int(value) * (each == kind) for each in INFLUENCES]
        cut = tuple(c - n for c, n in zip(BOX.states["texas"].cost_2024, left, strict=True))
        assert Claim("texas", (key,)) in given(hands={0: [key]}, modifiers=cut).listed
        one_more = tuple(c - bool(n) for c, n in zip(cut, left, strict=True))
        assert (
            given(hands={0: [key]}, modifiers=one_more).refuses(Claim("texas", (key,))) == "EN-24"
        )


def test_en_6_en_7_three_candidates_a_party_are_strong_in_its_types():
    assert Counter(card.party for card in BOX.candidates.values()) == dict.fromkeys(STRENGTHS, 3)
    for card in BOX.candidates.values():
        assert {index for index, n in enumerate(card.modifiers) if n > 0} == STRENGTHS[card.party]
    for party, strong in STRENGTHS.items():
        mates = [card for card in BOX.running_mates.values() if card.party == party]
        assert sorted(card.modifiers.index(1) for card in mates) == sorted(strong)


def test_en_33_every_ticket_changes_the_cost_as_its_texts_say():
    tickets = Match(running_mates=True).listed
    assert len(tickets) == 24
    for ticket in tickets:
        match = Match(running_mates=True).makes(ticket)
        match.state.row = ("texas",)
        [race] = match.view(0).row
        cuts = [printed_modifiers(GAME.cards[k]) for k in (ticket.candidate, ticket.running_mate)]
        assert list(race.needs[0]) == [c - a - b for c, a, b in zip(race.cost, *cuts, strict=True)]


def test_en_33_running_mates_need_the_option_two_seats_and_the_same_party():
    assert Match().refuses(Nominate("penny-ledgerwood", "bill-matchfund")) == "EN-33"
    for mate in (None, "hope-pewsey"):
        assert Match(running_mates=True).refuses(Nominate("penny-ledgerwood", mate)) == "EN-33"
    with pytest.raises(BadSetup, match="2 seats"):
        Match(3, running_mates=True)


def test_en_8_only_independents_and_partners_share_a_party():
    match = Match(4).makes(Nominate("penny-ledgerwood"))
    assert match.refuses(Nominate("miles-hashworth")) == "EN-8"
    match.makes(Nominate("rich-ownway"))
    assert match.refuses(Nominate("rich-ownway")) == "EN-8"
    assert {Nominate("miles-hashworth"), Nominate("frank-neither")} <= set(match.listed)


def test_en_10_en_21_the_first_seat_chooses_first_and_starts_with_no_cards():
    match, order = Match(3, first_seat=2), []
    for _ in range(3):
        assert not any(map(match.hand, range(3)))
        order.append(match.asks[0].seat)
        match.makes(match.default)
    assert [*order, match.state.turn] == [2, 0, 1, 2]
