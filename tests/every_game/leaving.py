"""Matches in which seats leave at random, played through the referee, and what must hold of them.

Each property takes a finished `Walkout`, and raises AssertionError if it does not hold.
"""

from importlib import import_module
from itertools import permutations

from events.match import Match, play
from events.match.event_types import EVENT_TYPES
from events.match.event_types.base import Scene
from games.codec import decode
from games.protocol import listed
from tests.every_game.sample import package_of
from tests.exports import PLAYERS, digest, exported, verified
from tests.games.simulation import MEDDLING, MOST_MOVES, Seeded, at_random
from tests.matches import in_memory

# The chance that somebody leaves before an ordinary move. Each match has one of these.
RATES = (0.0005, 0.003, 0.02)
# The same when something happens for the first time: in the opening, and later.
OPENING_MOVES, EARLY_NOVELTY, LATE_NOVELTY = 30, 0.08, 0.5


class Walkout:
    """One whole match of random play, with resignations and forfeits. A seed repeats it."""

    def __init__(self, game, variant, seed):
        self.name = f"{game.key} {game.version} {variant.name}, seed {seed}"
        self.game, self.seats = game, range(variant.seats)
        self.hooks = import_module(f"tests.games.{package_of(game)}.leaving")
        self.whim = Seeded(self.name)
        self.pending = in_memory(
            *PLAYERS[: variant.seats],
            game=game,
            options=dict(variant.options),
            seed=digest(self.name),
            first_seat=None,
            forfeit_after=1,
        )
        self.match = self.pending.match
        self.teams = game.sides(self.match.state, variant.seats)
        # Seats that left while still in, earliest first; and the `seq` at which each was put out.
        self.quitters, self.put_out = [], {}
        # How each seat left and at what kind of decision, and the moves that the game calls unfair.
        self.exits, self.unfair = [], []
        self.play()
        self.winners = sorted(self.match.result["winners"])
        self.ranks = {place["seat"]: place["rank"] for place in self.match.result["standings"]}

    def play(self):
        match, rng = self.match, self.whim.rng
        rate, seen = rng.choice(RATES), set()
        while not match.over:
            assert match.seq < MOST_MOVES, f"{self.name} never ends."
            decision = rng.choice(list(match.decisions.values()))
            moment = (decision.ask.kind, len(self.put_out))
            novelty = EARLY_NOVELTY if match.seq < OPENING_MOVES else LATE_NOVELTY
            if rng.random() < (rate if moment in seen else novelty):
                self.leave(decision)
            else:
                self.move(decision)
            seen.add(moment)
            still_in = {s for side in self.game.sides(match.state, len(self.seats)) for s in side}
            for seat in set(self.seats) - still_in:
                self.put_out.setdefault(seat, match.seq)

    def leave(self, decision):
        present = [seat for seat in self.seats if seat not in self.match.state.departed]
        ask = decision.ask
        # Running out of time on a reaction forfeits nothing.
        if ask.seat in present and not ask.reaction and self.whim.below(3) == 0:
            seat, self.pending.at = ask.seat, max(self.pending.at, decision.deadline)
            play.default_move(self.pending, "timeout", decision)
        else:
            seat = self.whim.pick(present)
            play.resign(self.pending, seat)
        self.exits.append((self.match.seats[seat].status, ask.kind))
        if seat not in self.put_out:
            self.quitters.append(seat)

    def move(self, decision):
        game, state, whim = self.game, self.match.state, self.whim
        by, seat = "player", whim.pick(self.seats)
        meddles = seat not in state.departed and whim.rng.random() < MEDDLING
        if meddles and (moves := game.anytime(state, seat)):
            move = whim.pick(moves)
        elif (seat := decision.ask.seat) in state.departed:
            by, move = "autopilot", game.default(state, decision.ask)
        else:
            move = at_random(game, state, decision.ask, whim)
        if state.departed and self.hooks.is_unfair(state, seat, move):
            self.unfair.append((self.match.seq + 1, seat, move))
        play.move(self.pending, by, seat, move)

    @property
    def names(self):
        return [player.title() for player in PLAYERS[: len(self.seats)]]

    def story(self):
        """Every sentence of the log, as it is read back from its stored form."""
        for event in self.pending.events:
            data = decode(EVENT_TYPES[event["type"]], event["data"], self.game)
            yield from filter(None, data.sentences(Scene(self.game, self.names, event["actor"])))

    def are_partners(self, seat, other):
        return any(seat in team and other in team for team in self.teams)


def result_story_and_view_agree(walkout):
    hooks, names, story = walkout.hooks, walkout.names, list(walkout.story())
    shown = hooks.winners(walkout.game.view(walkout.match.state, None))
    assert sorted(shown) == walkout.winners, f"The view names {shown}, not {walkout.winners}."
    text = "\n".join(story)
    told = [s for s in walkout.seats if any(p.format(names[s]) in text for p in hooks.VICTORY)]
    assert told == walkout.winners, f"The story names {told}, not {walkout.winners}."
    winners = [names[seat] for seat in walkout.match.result["winners"]]
    assert story[-1].startswith(f"{listed(winners)} win" if winners else "The match is a draw")


def leaving_favours_nobody(walkout):
    assert walkout.match.state.departed.isdisjoint(walkout.winners), "A seat that left has won."
    assert not walkout.unfair, f"An unfair move, as (seq, seat, move): {walkout.unfair[0]}"


def somebody_wins_or_it_is_a_true_draw(walkout):
    first = sorted(seat for seat, rank in walkout.ranks.items() if rank == 1)
    level = [pair for pair in permutations(first, 2) if not walkout.are_partners(*pair)]
    if walkout.winners:
        assert first == walkout.winners, f"{first} rank first, but {walkout.winners} win."
        assert not level, "Rivals have both won."
    else:
        assert level, f"Nobody wins, though {first} is ahead."


def standings_are_fair(walkout):
    ranks, quitters, out = walkout.ranks, walkout.quitters, walkout.put_out
    assert sorted(ranks) == list(walkout.seats)
    stayed = [seat for seat in walkout.seats if seat not in quitters]
    for at, seat in enumerate(quitters):
        for other in [*quitters[at + 1 :], *stayed]:
            assert ranks[other] < ranks[seat], f"Seat {seat} left before {other}: {ranks}."
    by_play = {p.seat: p.rank for p in walkout.game.standings(walkout.match.state).standings}
    for seat, other in permutations(stayed, 2):
        ahead = ranks[seat] < ranks[other]
        assert ahead == (by_play[seat] < by_play[other]), f"By play {by_play}, but {ranks}."
        if walkout.are_partners(seat, other):
            assert not ahead, f"Partners {seat} and {other} rank apart: {ranks}."
        if other in out and out[other] < out.get(seat, MOST_MOVES):
            assert ahead, f"Seat {other} was out before {seat}: {ranks}."


def the_log_replays_and_verifies(walkout):
    replayed = Match(walkout.match.id, walkout.match.terms)
    for event in walkout.pending.events:
        replayed.apply(event)
    assert replayed.state == walkout.match.state
    report = verified(exported(walkout.pending))
    assert report.sound, report


PROPERTIES = (
    result_story_and_view_agree,
    leaving_favours_nobody,
    somebody_wins_or_it_is_a_true_draw,
    standings_are_fair,
    the_log_replays_and_verifies,
)


def check(holds, walkout):
    """Checks one property, and names the match if it fails."""
    try:
        holds(walkout)
    except AssertionError as error:
        error.add_note(f"In {walkout.name}, with exits {walkout.exits}.")
        raise
