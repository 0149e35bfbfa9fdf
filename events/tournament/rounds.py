"""Decides a tournament's course: its start, its rounds, its pauses and its end."""

from collections.abc import Callable

from events.event import By, Event
from events.match.schedule import LONGEST_PAUSE_MS
from events.problem import Problem, used_up
from events.times import millis
from events.tournament import round_robin, swiss
from events.tournament.entries import require_status, require_unfinished
from events.tournament.event_types import (
    Ending,
    MatchesUpdated,
    Paired,
    RoundPaired,
    Seed,
    TournamentCancelled,
    TournamentCreated,
    TournamentFinished,
    TournamentPaused,
    TournamentResumed,
    TournamentStarted,
)
from events.tournament.pairing import Table, match_id
from events.tournament.pending_events import PendingTournamentEvents
from events.tournament.state import Tournament
from events.tournament.terms import LONGEST_WAIT_MS

MOST_PAUSES = 100
# Gives a player's rating in the tournament's game.
RatingOf = Callable[[str], int]


def create(pending: PendingTournamentEvents) -> Event:
    return pending.record("director", TournamentCreated(**vars(pending.tournament.terms)))


def start(pending: PendingTournamentEvents, by: By, rating_of: RatingOf) -> Event:
    """Closes the entries, and seeds the entrants by rating and then by who joined first."""
    tournament = pending.tournament
    require_status(tournament, "waiting", "started")
    if (count := len(tournament.entrants)) < 2:
        raise Problem("wrong-status", f"A tournament needs 2 entrants, and this one has {count}.")
    seeds = [Seed(player, rating_of(player)) for player in tournament.entrants]
    seeds.sort(key=lambda seed: -seed.rating)
    cycle, rounds = round_robin.rounds_in_a_cycle(count), tournament.terms.rounds
    if tournament.terms.format == "swiss":
        rounds = min(rounds or (count - 1).bit_length(), cycle)
    return pending.record(by, TournamentStarted(seeds=seeds, rounds=rounds or cycle))


def pause(pending: PendingTournamentEvents) -> Event:
    require_status(pending.tournament, "playing", "paused")
    if pending.tournament.paused:
        raise Problem("wrong-status", "The tournament is already paused.")
    if pending.tournament.pauses >= MOST_PAUSES:
        raise used_up(f"A tournament has at most {MOST_PAUSES} pauses.")
    return pending.record("director", TournamentPaused())


def resume(pending: PendingTournamentEvents, by: By) -> Event:
    if not pending.tournament.paused:
        raise Problem("wrong-status", "The tournament is not paused.")
    return pending.record(by, TournamentResumed())


def cancel(pending: PendingTournamentEvents) -> Event:
    require_unfinished(pending.tournament)
    return pending.record("director", TournamentCancelled(reason="director"))


def lose_director(pending: PendingTournamentEvents) -> Event | None:
    """Leaves nobody waiting for a director who is gone. Once started, rounds need none."""
    if pending.tournament.status == "waiting":
        return pending.record("server", TournamentCancelled(reason="director-gone"))
    return resume(pending, "server") if pending.tournament.paused else None


def note_matches_updated(pending: PendingTournamentEvents) -> Event:
    if pending.tournament.matches_behind is None:
        raise Problem("wrong-status", "The tournament has nothing to carry to its matches.")
    return pending.record("server", MatchesUpdated())


def next_step_at(tournament: Tournament) -> int | None:
    """Returns when the server must `advance` the tournament, or None if it waits for results."""
    if tournament.status == "waiting":
        starts_at = tournament.terms.starts_at
        return millis(starts_at) if starts_at else tournament.created_at + LONGEST_WAIT_MS
    if tournament.paused_at is not None:
        return tournament.paused_at + LONGEST_PAUSE_MS
    return None if tournament.over or tournament.undecided else tournament.at


def next_tables(tournament: Tournament) -> list[Table] | Ending:
    """Returns the next round's tables, or why there is no next round."""
    round_, left = tournament.round + 1, tournament.left
    if tournament.round == tournament.rounds:
        return "all-rounds-played"
    if len(tournament.active) < 2:
        return "too-few-entrants"
    if tournament.terms.format == "round-robin":
        scheduled = round_robin.tables(tournament.entrants, round_)
        return [table for table in scheduled if any(player not in left for player in table)]
    points = {s.player: s.points for s in tournament.standings() if s.player not in left}
    last_round = round_ == tournament.rounds
    return swiss.tables(points, tournament.pairings, last_round=last_round) or "no-pairing-left"


def advance(
    pending: PendingTournamentEvents,
    rating_of: RatingOf,
    tables_of: Callable[[Tournament], list[Table] | Ending] = next_tables,
) -> Event | None:
    """Takes the step that is due, if one is: the start, a pause's end, a round, or the end."""
    tournament, due = pending.tournament, next_step_at(pending.tournament)
    if due is None or pending.at < due:
        return None
    if tournament.paused:
        return resume(pending, "server")
    if tournament.status == "waiting":
        if tournament.terms.starts_at and len(tournament.entrants) >= 2:
            return start(pending, "server", rating_of)
        reason: Ending = "too-few-entrants" if tournament.terms.starts_at else "expired"
        return pending.record("server", TournamentCancelled(reason=reason))
    if isinstance(tables := tables_of(tournament), str):
        finished = TournamentFinished(reason=tables, standings=tournament.standings())
        return pending.record("server", finished)
    round_ = tournament.round + 1
    paired = [
        Paired(table, match_id(tournament.id, round_, table))
        if len(table) == 2 and tournament.left.keys().isdisjoint(table)
        else Paired(table, None)
        for table in tables
    ]
    return pending.record("server", RoundPaired(round=round_, pairings=paired))
