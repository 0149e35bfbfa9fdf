"""What a seat may not know changes nothing that it can get over HTTP."""

import itertools
import random
import re
from contextlib import contextmanager

import pytest

from events.match.chance import SeededChance
from games import registry
from games.chance import Chance
from games.shapes import plain
from projections.projector import QUICK_PLAY_MS
from tests.every_game.mangling import Mangler
from tests.every_game.sample import Sample, disguise_of
from tests.games.simulation import at_random
from tests.service.client import SEED, answer, at, next_to_move, play

IDS_TIMES_AND_HASHES = re.compile(rb"[0-9a-f]{64}|[0-9a-f]{26}|\d{4}-\d\d-\d\dT[\d:.]{12}Z")


def all_seen_by(client, match):
    """Blanked letter for letter, so that sizes are compared too."""
    replies = [client.get(at(match)), client.get(at(match, "events"), limit=500)]
    return [IDS_TIMES_AND_HASHES.sub(lambda m: b"#" * len(m[0]), each.body) for each in replies]


def dealt(view, spectator, *players):
    """Plays first choices until seat 1 has been shown something that a spectator has not."""

    def shown_to(player):
        return [event["data"].get("effects") for event in player.events(view)]

    while shown_to(players[1]) == shown_to(spectator):
        player, view = next_to_move(view, players)
        view = player.move(view)["view"]
    return view


def other_deals(player, rival, game, monkeypatch):
    """Matches with the usual seed, in one of whose shuffles two cards have changed places."""
    for place, which in itertools.product(range(12), range(5)):
        count = itertools.count()

        def shuffled(chance, items, what="", place=place, which=which, count=count):
            deck = Chance.shuffled(chance, items, what)
            if next(count) == which:
                one, other = place % len(deck), len(deck) // 2
                deck[one], deck[other] = deck[other], deck[one]
            return deck

        with monkeypatch.context() as patch:
            patch.setattr(SeededChance, "shuffled", shuffled)
            match = player.start(rival, game=game, seed=SEED, first_seat=1)
        yield match


def test_the_deal_does_not_leak(hustings, api, ada, ben, game, clock, monkeypatch):
    def known(match, seat):
        return game.view(hustings.referee.load(match["id"]).state, seat)

    real = dealt(ada.start(ben, game=game, seed=SEED, first_seat=1), api, ada, ben)
    twin = next(
        match
        for match in (dealt(m, api, ada, ben) for m in other_deals(ada, ben, game, monkeypatch))
        if known(match, 0) == known(real, 0) and known(match, 1) != known(real, 1)
    )
    assert all_seen_by(ben, twin) != all_seen_by(ben, real)
    for _ in range(6):
        for viewer in (ada, api):
            assert all_seen_by(viewer, twin) == all_seen_by(viewer, real)
        hustings.projector.catch_up()
        assert all_seen_by(ada, twin) == all_seen_by(ada, real)
        # Views are stored only of slow play, and these should be compared as well.
        clock.serve_until(hustings.store, clock.ms + QUICK_PLAY_MS)
        player, real = next_to_move(real, [ada, ben])
        twin = player.view(twin)
        move = next(c for c in real["decision"]["choices"] if c in twin["decision"]["choices"])
        real, twin = (player.move(view, move["move"])["view"] for view in (real, twin))


@contextmanager
def disguised(hustings, view, seat, rng):
    """The referee's own state is dealt afresh, as far as `seat` cannot tell."""
    match = hustings.referee.load(view["id"])
    real = match.state
    disguise = disguise_of(match.game)
    match.state = disguise(real.copy(), seat, rng)
    yield hustings.referee.load(view["id"]).state != real
    match.state = real


def test_no_kind_of_decision_and_no_error_leaks(hustings, api, game, clock):
    """The clock stands still, since a refusal's receipt says when it was received."""
    variant, rng = game.variants[0], random.Random(0)
    sample = Sample(game, variant, players=[at_random])
    mangler, players = Mangler(sample), [api.sign_up() for _ in range(variant.seats)]
    kinds, differed, refused = set(), [], []

    def compare(view):
        if view["decision"]["kind"] in kinds:
            return
        kinds.add(view["decision"]["kind"])
        seat, state = view["you"], hustings.referee.load(view["id"]).state
        player, tried = players[seat], mangler.moves(state, seat, 25)
        wrong = [m for m in tried if not m.anytime and sample.attempt(state, seat, m).refusal]

        def replies():
            sent = [player.act(view, "moves", **answer(view, plain(move))) for move in wrong]
            return [reply.body for reply in (player.get(at(view)), api.get(at(view)), *sent)]

        before = replies()
        with disguised(hustings, view, seat, rng) as differs:
            assert replies() == before
        differed.append(differs)
        refused.extend(wrong)

    match = players[0].start(*players[1:], game=game, seed=SEED, options=dict(variant.options))
    play(match, *players, until=compare)
    assert len(kinds) > 1
    assert any(differed)
    assert refused


@pytest.mark.parametrize("kind", ["play", "discard"])
def test_a_rivals_card_is_refused_like_one_that_nobody_holds(hustings, ada, ben, kind):
    game = registry.find("campaign-secrets")
    view = ada.start(ben, game=game, seed=SEED, first_seat=0)
    mine, theirs = map(set, hustings.referee.load(view["id"]).state.hands)
    problems = []
    for card in (min(theirs - mine), min(game.cards.keys() - mine - theirs), "no-such-card"):
        move = {"type": kind, "card": card} | ({"on": 0} if kind == "play" else {})
        problem = ada.act(view, "moves", **answer(view, move)).problem(422, "illegal-move")
        problems.append(problem | {"receipt": None})
    assert problems[0] == problems[1] == problems[2]
