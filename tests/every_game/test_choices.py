"""What a seat is asked, what it may answer, and what becomes of any other answer."""

from games import shapes
from games.protocol import Refusal
from tests.every_game.mangling import UNKNOWN, mangled
from tests.games.simulation import by_default


def assert_reads_well(text):
    assert text.strip()
    assert not {"{", "}"} & set(text), text


def test_a_seat_is_asked_one_thing_at_a_time(sample):
    for at in sample.positions:
        asks, offers = sample.game.asks(at.state), sample.game.offers(at.state)
        for seats in ([ask.seat for ask in asks], [ask.seat for ask in offers]):
            assert len(set(seats)) == len(seats), "A seat is asked twice."
            assert set(seats) <= set(sample.seats)
        assert all(ask.kind == "offer" for ask in offers)


def test_every_question_has_an_answer(sample):
    for at in sample.positions:
        for ask in sample.questions(at.state):
            assert sample.game.choices(at.state, ask).moves, ask


def test_every_listed_move_is_legal(sample):
    for state in sample.stops:
        for seat, moves in sample.listings(state):
            for move in moves:
                assert sample.attempt(state, seat, move).refusal is None, move


def test_only_offers_and_their_answers_go_without_a_decision(sample):
    game = sample.game
    for state in sample.stops:
        for ask in sample.questions(state):
            moves = game.choices(state, ask).moves
            assert {move.anytime for move in moves} == {ask in game.offers(state)}
        assert all(move.anytime for seat in sample.seats for move in game.anytime(state, seat))


def test_labels_tell_the_listed_moves_apart(sample):
    for state in sample.stops:
        for seat, moves in sample.listings(state):
            labelled = {}
            for move in moves:
                label = sample.game.label(state, seat, move, sample.words)
                assert_reads_well(label)
                assert label not in labelled, f"Two moves are labelled {label!r}."
                labelled[label] = move


def test_every_decision_has_a_prompt(sample):
    for at in sample.positions:
        for ask in sample.game.asks(at.state):
            assert_reads_well(sample.game.prompt(at.state, ask, sample.words))


def test_the_default_move_is_legal(sample):
    for state in sample.stops:
        for ask in sample.game.asks(state):
            move = sample.game.default(state, ask)
            assert not move.anytime
            assert sample.attempt(state, ask.seat, move).refusal is None, move


def test_default_moves_alone_finish_a_match(sample):
    end = sample.ends[sample.players.index(by_default)]
    assert not sample.game.asks(end)
    assert sample.game.standings(end).reason


def test_moves_are_declared_and_survive_json(sample):
    listed = [moves for state in sample.stops for _, moves in sample.listings(state)]
    for move in [*sample.moves, *(move for moves in listed for move in moves[::10])]:
        assert type(move) in sample.game.move_types
        assert shapes.load_move(sample.game, shapes.plain(move)) == move


def test_a_mangled_move_is_played_whole_or_refused_untouched(sample):
    refused = 0
    for state, seat, moves in mangled(sample):
        for move in moves:
            trial = sample.attempt(state, seat, move)
            if trial.refusal is None:
                assert_played_whole(sample, state, move, trial.table)
            else:
                assert_refused_untouched(sample, state, move, trial)
                refused += 1
    assert refused, "Nothing was refused."


def assert_played_whole(sample, state, move, table):
    game = sample.game
    assert game.inventory(table.state) == game.inventory(state), move
    assert UNKNOWN not in repr(table.effects), f"{move} puts a client's words in the log."
    for effect in table.effects:
        assert effect.rule in game.rules
        assert isinstance(effect.text(sample.words), str)
    assert all(game.choices(table.state, ask).moves for ask in sample.questions(table.state))


def assert_refused_untouched(sample, state, move, trial):
    table, refusal = trial.table, trial.refusal
    untouched = not table.effects and not table.chance.draws and table.state == state
    assert untouched, f"{move} was refused too late."
    assert UNKNOWN not in str(refusal).lower(), f"The refusal of {move} echoes it."
    if isinstance(refusal, Refusal):
        assert refusal.rule in sample.game.rules
    assert_reads_well(refusal.detail if isinstance(refusal, Refusal) else str(refusal))
