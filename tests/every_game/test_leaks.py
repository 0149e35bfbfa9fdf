"""Twins: two states that differ only in what a seat may not know must look the same to it.

Each game supplies `disguise(state, seat, rng)` in tests/games/PACKAGE/twin.py. It returns a copy
in which all that the seat (None for a spectator) may not know is dealt afresh by `rng`, a
`random.Random`.
"""

from games import shapes
from tests.every_game.mangling import mangled


def shown(sample, state, viewer):
    """All that a viewer can get without moving."""
    game, words = sample.game, sample.words

    def labelled(moves):
        return [(move, game.label(state, viewer, move, words)) for move in moves]

    seen = {
        # As text, since the order of a mapping can give a card away too.
        "view": repr(shapes.plain(game.view(state, viewer))),
        "asks": game.asks(state),
        "offers": game.offers(state),
        "standings": game.standings(state),
        "sides": game.sides(state, len(sample.seats)),
        "anytime": [] if viewer is None else labelled(game.anytime(state, viewer)),
    }
    for ask in sample.questions(state):
        if ask.seat == viewer:
            choices = game.choices(state, ask)
            seen[f"choices for {ask.kind}"] = labelled(choices.moves), choices.complete
    for ask in game.asks(state):
        if ask.seat == viewer:
            seen["prompt"] = game.prompt(state, ask, words)
            seen["default"] = game.default(state, ask)
    return seen


def test_twins_differ_in_every_kind_of_decision(sample):
    for kind, twins in sample.twins_by_kind.items():
        fooled = {viewer for state, viewer, twin in twins if twin != state}
        assert fooled == set(sample.viewers), f"The twins are alike in {kind}."


def test_twins_hold_the_same_cards_in_other_hands(sample):
    game, fooled = sample.game, set()
    for state, viewer, twin in sample.twins:
        assert game.inventory(twin) == game.inventory(state)
        if viewer not in fooled and any(
            game.view(twin, seat) != game.view(state, seat) for seat in sample.seats
        ):
            fooled.add(viewer)
    assert fooled == set(sample.viewers), "No rival's hand is dealt afresh."


def test_twins_look_the_same(sample):
    for state, viewer, twin in sample.twins:
        assert shown(sample, twin, viewer) == shown(sample, state, viewer), f"A leak to {viewer}."


def test_twins_refuse_alike(sample):
    twins = [twin for _, viewer, twin in sample.twins if viewer is not None]
    for (state, seat, moves), twin in zip(mangled(sample), twins, strict=True):
        for move in moves[:12]:
            real, other = (repr(sample.attempt(one, seat, move).refusal) for one in (state, twin))
            assert real == other, f"A leak in the answer to {move}."


def test_effects_name_no_card_that_the_view_keeps_hidden(sample):
    """If twins still look the same after a move, its effects showed the same cards in both."""
    game, compared = sample.game, 0
    for state, seat, twin in sample.twins:
        for ask in game.asks(state):
            if ask.seat != seat:
                continue
            for move in (game.default(state, ask), game.choices(state, ask).moves[-1]):
                real, other = (sample.attempt(one, seat, move).table for one in (state, twin))
                # A shuffle can sweep up a card that was fairly shown a moment before.
                shuffled = real.chance.shuffles or other.chance.shuffles
                if not shuffled and game.view(real.state, seat) == game.view(other.state, seat):
                    named = [cards_shown(sample, table.effects, seat) for table in (real, other)]
                    assert named[0] == named[1], f"A leak in the effects of {move}."
                    compared += 1
    assert compared


def test_a_view_names_only_cards_that_the_viewer_was_shown(sample):
    for match in sample.matches:
        known = {viewer: set() for viewer in sample.viewers}
        for number, at in enumerate(match):
            for viewer in sample.viewers:
                known[viewer] |= cards_shown(sample, at.step.effects, viewer)
            # Every view at the start, when least is known; then each viewer's in turn.
            turn = [sample.viewers[number % len(sample.viewers)]]
            for viewer in sample.viewers if number < 10 else turn:
                if sample.game.asks(at.state):
                    named = sample.cards_named(sample.game.view(at.state, viewer))
                    assert not named - known[viewer], f"A leak to {viewer} at move {number}."


def test_what_a_spectator_sees_every_seat_sees(sample):
    for effect in sample.effects:
        if effect.seen_by(None):
            assert all(effect.seen_by(seat) for seat in sample.seats), effect


def cards_shown(sample, effects, viewer):
    return sample.cards_named([effect for effect in effects if effect.seen_by(viewer)])
