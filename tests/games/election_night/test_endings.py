"""The ways in which an election ends."""

import pytest

from games.election_night.moves import Claim, Pledge
from games.election_night.state import Verdict
from games.protocol import Ask
from tests.games.election_night.given import FIVES, given, last_claim


@pytest.mark.parametrize("votes", [[267, 100], [267, 100, 50]])
def test_en_26_270_wins_at_once(votes):
    result = given(len(votes), {0: FIVES}, votes).makes(Claim("alaska", tuple(FIVES))).result
    assert (result.winners, result.reason) == ((0,), "majority")


@pytest.mark.parametrize("votes", [[266, 269], [66, 69, 200, 200], [266, 269, 0]])
def test_en_27_en_29_269_each_is_a_draw(votes):
    result = last_claim(votes).result
    assert (result.winners, result.reason) == ((), "draw")


def test_en_28_the_last_seat_makes_either_leader_president_and_ranks_second():
    match = last_claim([197, 138, 200])
    assert (match.asks, match.listed) == ((Ask(1, "pledge"),), [Pledge(0), Pledge(2)])
    assert match.makes(Pledge(2)).state.verdict == Verdict("pledge", 2, 1)
    assert (match.result.winners, match.ranks) == ((2,), {2: 1, 1: 2, 0: 3})


def test_en_29_a_pledge_must_reach_270():
    match = last_claim([266, 200, 69])
    assert match.refuses(Pledge(1)) == match.refuses(Pledge(2)) == "EN-29"
    assert match.default == match.advice == Pledge(0)


def test_en_29_of_level_seats_the_one_with_fewer_states_pledges():
    match = last_claim([235, 150, 150], won=[(), ("ohio", "iowa"), ("texas",)])
    assert match.asks == (Ask(2, "pledge"),)


@pytest.mark.parametrize(("own", "partners", "president"), [(100, 167, 2), (132, 135, 0)])
def test_en_30_partners_win_together_and_the_one_with_more_is_president(own, partners, president):
    match = last_claim([own, 200, partners, 68])
    assert match.state.verdict == Verdict("majority", president, 2 - president)
    assert (match.result.winners, match.ranks) == ((0, 2), {0: 1, 2: 1, 1: 3, 3: 3})


@pytest.mark.parametrize("version", [1], indirect=True)
def test_en_37_in_version_1_the_referee_passes_over_a_president_that_left():
    assert last_claim([267, 100, 168], departed=[0]).state.verdict.president == 0


def test_en_37_a_seat_that_left_never_wins():
    assert last_claim([167, 200, 100, 68], departed=[0]).result.winners == (2,)
    assert last_claim([267, 100, 168], departed=[0]).result.winners == (2,)
