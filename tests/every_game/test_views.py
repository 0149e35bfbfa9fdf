"""Views, the states that bots imagine from them, and standings."""

import dataclasses

from games import shapes
from games.outcome import outcome
from tests.games.simulation import Seeded


def test_views_fit_their_schema(sample):
    game = sample.game
    schema = shapes.schema_for(game.view_type)
    for turn, state in enumerate(sample.stops + sample.ends):
        viewer = sample.viewers[turn % len(sample.viewers)]
        for view in (game.view(state, viewer), game.open_view(state)):
            assert type(view) is game.view_type
            assert schema.validate(shapes.plain(view)) == {}


def test_looking_changes_nothing(sample):
    game = sample.game
    for stop in sample.stops:
        state = stop.copy()
        for viewer in sample.viewers:
            game.view(state, viewer)
        for ask in game.asks(state):
            game.default(state, ask)
            game.heuristic(state, ask, Seeded())
        list(sample.listings(state))
        game.open_view(state)
        game.standings(state)
        assert state == stop


def test_an_imagined_state_agrees_with_its_view(sample):
    game, chance = sample.game, Seeded()
    for state in sample.stops:
        for seat in sample.seats:
            view = game.view(state, seat)
            imagined = game.imagine(view, chance)
            assert game.view(imagined, seat) == view
            assert game.inventory(imagined) == game.inventory(state)
            assert list(game.asks(imagined)) == list(game.asks(state))


def test_a_heuristic_move_is_legal_in_the_imagined_state_and_the_real_one(sample):
    game, chance = sample.game, Seeded()
    for state in sample.stops:
        for ask in sample.questions(state):
            imagined = game.imagine(game.view(state, ask.seat), chance)
            move = game.heuristic(imagined, ask, chance)
            assert move.anytime == (ask in game.offers(state))
            assert sample.attempt(imagined, ask.seat, move).refusal is None, move
            assert sample.attempt(state, ask.seat, move).refusal is None, move


def test_standings_rank_every_seat_at_every_position(sample):
    for at in sample.positions:
        result = sample.game.standings(at.state)
        ranks = [place.rank for place in result.standings]
        assert sorted(place.seat for place in result.standings) == list(sample.seats)
        assert ranks == sorted(ranks)
        assert ranks[0] == 1
        assert not (result.winners and sample.game.asks(at.state)), "A winner in mid-play."


def test_winners_stand_first_and_nothing_is_left_to_do(sample):
    for state in sample.ends:
        result = sample.game.standings(state)
        first = result.standings[: len(result.winners)]
        assert {place.seat for place in first} == set(result.winners)
        assert not sample.questions(state)


def test_a_seat_that_left_ranks_last_and_never_wins(sample):
    for state in sample.ends:
        for seat in sample.seats:
            left = dataclasses.replace(state, departed=frozenset({seat}))
            result = outcome(sample.game, left, len(sample.seats))
            assert seat not in result.winners
            assert result.standings[-1].seat == seat
