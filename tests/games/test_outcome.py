from dataclasses import dataclass, replace

from games.outcome import LAST_SIDE_LEFT, outcome
from games.protocol import Ask, Result, State, ranked

TEAMS = [(0, 2), (1, 3)]


@dataclass
class Race(State):
    scores: list
    winners: tuple | None
    teams: list | None

    def copy(self):
        return replace(self)


class Racing:
    """As much of a game as `outcome` reads. Play goes on while `winners` is None."""

    def asks(self, state):
        return [Ask(0, "turn")] if state.winners is None else []

    def sides(self, state, seats):
        return state.teams or [(seat,) for seat in range(seats)]

    def standings(self, state):
        places = ranked(state.scores, [(score,) for score in state.scores])
        return Result(state.winners or (), places, "finish-line")


def result_of(scores, *, winners=None, departed=(), teams=None):
    return outcome(
        Racing(), Race(scores, winners, teams, departed=frozenset(departed)), len(scores)
    )


def ranks(result):
    return [place.rank for place in sorted(result.standings, key=lambda place: place.seat)]


def test_level_seats_share_a_rank_and_the_next_is_skipped():
    places = ranked([5, 9, 9, 1], [(5,), (9,), (9,), (1,)])
    assert [(p.seat, p.rank, p.score) for p in places] == [
        (1, 1, 9),
        (2, 1, 9),
        (0, 3, 5),
        (3, 4, 1),
    ]


def test_there_is_no_result_during_play():
    assert result_of([1, 2]) is None


def test_with_everyone_present_the_game_has_the_last_word():
    result = result_of([1, 3, 2], winners=(1,))
    assert (result.winners, ranks(result), result.reason) == ((1,), [3, 1, 2], "finish-line")


def test_play_goes_on_while_two_sides_are_left():
    assert result_of([1, 2, 3], departed=[2]) is None
    assert result_of([1, 2, 3, 4], departed=[0, 1], teams=TEAMS) is None


def test_the_last_seat_left_wins_however_far_behind():
    result = result_of([1, 8, 9], departed=[1, 2])
    assert (result.winners, ranks(result), result.reason) == ((0,), [1, 3, 2], LAST_SIDE_LEFT)


def test_the_last_team_left_wins_without_its_departed_partner():
    assert result_of([1, 9, 2, 9], departed=[1, 3], teams=TEAMS).winners == (0, 2)
    assert result_of([1, 9, 2, 9], departed=[0, 1, 3], teams=TEAMS).winners == (2,)


def test_a_side_that_the_rules_put_out_does_not_keep_a_match_going():
    assert result_of([5, 9, 0], departed=[1], teams=[(0,), (1,)]).winners == (0,)


def test_a_departed_seat_ranks_last_and_keeps_its_score():
    result = result_of([9, 8, 1], winners=(0,), departed=[1])
    assert (result.winners, ranks(result)) == ((0,), [1, 3, 2])
    assert [place.score for place in result.standings] == [9, 1, 8]


def test_a_departed_winner_gives_way_to_the_best_seat_left():
    result = result_of([9, 2, 5], winners=(0,), departed=[0])
    assert (result.winners, ranks(result), result.reason) == ((2,), [3, 2, 1], "finish-line")


def test_a_departed_winner_gives_way_to_its_partner():
    result = result_of([9, 5, 1, 4], winners=(0, 2), departed=[0], teams=TEAMS)
    assert (result.winners, ranks(result)) == ((2,), [4, 2, 1, 3])


def test_it_is_a_draw_when_the_best_seats_left_are_level():
    result = result_of([9, 5, 5], winners=(0,), departed=[0])
    assert (result.winners, ranks(result)) == ((), [3, 1, 1])


def test_a_draw_stays_a_draw_while_two_sides_are_left():
    assert result_of([4, 5, 6], winners=(), departed=[0]).winners == ()


def test_a_draw_with_one_side_left_is_its_win():
    assert result_of([5, 5], winners=(), departed=[0]).winners == (1,)


def test_nobody_wins_when_everybody_has_left():
    assert result_of([1, 2], departed=[0, 1]).winners == ()
    assert result_of([1, 2], winners=(1,), departed=[0, 1]).winners == ()


class RevisedRacing(Racing):
    version = 2


class Knockout(Race):
    def is_out(self, seat):
        return self.scores[seat] == 0


def revised_result(scores, leavers, *, winners=None, teams=None):
    state = Knockout(scores, winners, teams)
    for seat in leavers:
        state.depart(seat)
        state.depart(seat)
    return outcome(RevisedRacing(), state, len(scores))


def test_from_version_2_an_earlier_leaver_ranks_below_a_later_one():
    assert ranks(revised_result([1, 8, 9], [2, 1])) == [1, 2, 3]
    assert ranks(revised_result([1, 8, 9], [1, 2])) == [1, 3, 2]


def test_from_version_2_a_seat_that_was_out_keeps_its_rank_when_it_resigns():
    for leavers in ([1], [1, 2], [2, 1]):
        result = revised_result([5, 9, 0, 0], leavers, teams=[(0,), (1,)])
        assert ranks(result) == [1, 4, 2, 2]


def test_from_version_2_a_game_that_ends_itself_for_the_last_side_gives_that_reason():
    assert revised_result([1, 9], [1], winners=(0,)).reason == LAST_SIDE_LEFT
    assert revised_result([5, 9, 1], [1], winners=(0,)).reason == "finish-line"
