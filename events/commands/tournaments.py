"""What entrants, directors and the server can ask of a tournament.

A command changes only the tournament's own log. `update_matches` then carries that to the matches,
and the tournament's timer stays due until it has.
"""

from collections.abc import Callable
from functools import cache, partial

from events.commands.outages import uncredited_since
from events.commands.submitting import submit
from events.match import Match, seating
from events.match.pending_events import PendingEvents
from events.match.removals import EXPELLED, WITHDRAWN, Cause
from events.problem import Problem
from events.store.event_store import MATCHES, Guard
from events.store.idempotency import IdempotencyClaim
from events.store.outbox import ALREADY_OVER, OutboxEntry, Place
from events.store.referee import Referee
from events.store.repository import Recorded
from events.store.tournaments import Tournaments
from events.tournament import Tournament, entries, matches, rounds
from events.tournament.event_types import Ending
from events.tournament.pairing import Pairing, Table
from events.tournament.pending_events import PendingTournamentEvents
from events.tournament.terms import TournamentTerms

Decide = Callable[[PendingTournamentEvents], object]
Claim = IdempotencyClaim | None


class TournamentCommands:
    def __init__(
        self,
        tournaments: Tournaments,
        referee: Referee,
        rating_of: Callable[[str, str], int],
        require_room: Callable[[str], None],
    ) -> None:
        """`rating_of` takes a game and a player. `require_room` refuses a player one more."""
        self._tournaments, self._referee = tournaments, referee
        self._rating_of, self._require_room = rating_of, require_room

    def create(self, terms_of: Callable[[], TournamentTerms], claim: Claim = None) -> Tournament:
        """Creates a tournament, or returns the one that an earlier try with this claim has."""

        def create(pending: PendingTournamentEvents) -> None:
            rounds.create(pending)

        tournaments = self._tournaments
        if claim and claim.resumed and tournaments.log.length(claim.match_id):
            return tournaments.confirmed(tournaments.load(claim.match_id))
        terms = terms_of()
        self._require_room(terms.director)
        empty = Tournament(claim.match_id if claim else tournaments.store.new_match_id(), terms)
        return tournaments.start(empty, create).head

    def join(self, tournament_id: str, player: str, claim: Claim = None) -> Recorded[Tournament]:
        """Enters a player. For one who is already in, it appends nothing."""

        def join(pending: PendingTournamentEvents) -> None:
            if player not in pending.tournament.active or pending.tournament.over:
                entries.join(pending, player)
                if player != pending.tournament.terms.director:
                    require_room()

        require_room = cache(partial(self._require_room, player))
        return self._submit(tournament_id, join, claim)

    def withdraw(self, tournament_id: str, player: str, claim: Claim = None) -> Tournament:
        leave = partial(entries.leave, player=player, cause=WITHDRAWN)
        return self._submit(tournament_id, leave, claim).head

    def start(self, tournament_id: str, director: str, claim: Claim = None) -> Tournament:
        """Starts a tournament, and pairs its first round."""
        rating_of = self._ratings_for(tournament_id)

        def start(pending: PendingTournamentEvents) -> None:
            rounds.start(pending, "director", rating_of)
            rounds.advance(pending, rating_of)

        return self._direct(tournament_id, director, start, claim)

    def pause(self, tournament_id: str, director: str, claim: Claim = None) -> Tournament:
        return self._direct(tournament_id, director, rounds.pause, claim)

    def resume(self, tournament_id: str, director: str, claim: Claim = None) -> Tournament:
        return self._direct(tournament_id, director, partial(rounds.resume, by="director"), claim)

    def cancel(self, tournament_id: str, director: str, claim: Claim = None) -> Tournament:
        return self._direct(tournament_id, director, rounds.cancel, claim)

    def remove(
        self, tournament_id: str, director: str, player: str, claim: Claim = None
    ) -> Tournament:
        expel = partial(entries.leave, player=player, cause=EXPELLED)
        return self._direct(tournament_id, director, expel, claim)

    def leave_all(self, player: str, cause: Cause) -> None:
        """Leaves no tournament waiting for a player whose account is closed."""

        def leave(pending: PendingTournamentEvents) -> None:
            tournament = pending.tournament
            if player in tournament.active and not tournament.over:
                entries.leave(pending, player, cause)
            if player == tournament.terms.director:
                rounds.lose_director(pending)

        for tournament_id in self._tournaments.involving(player):
            self._submit(tournament_id, leave)

    def do_what_is_due(self, tournament_id: str) -> None:
        """The timer's command: starts, pairs or ends the tournament, and updates its matches."""
        rating_of, paired = self._ratings_for(tournament_id), dict[str, list[Table] | Ending]()

        # An append is refused a second after its decision began, and pairing may take longer.
        def tables_of(tournament: Tournament) -> list[Table] | Ending:
            if tournament.hash not in paired:
                paired[tournament.hash] = rounds.next_tables(tournament)
            return paired[tournament.hash]

        advance = partial(rounds.advance, rating_of=rating_of, tables_of=tables_of)
        while True:
            tournament, events, _ = self._submit(tournament_id, advance)
            if not (events or tournament.matches_behind):
                return
            self.update_matches(tournament)

    def update_matches(self, tournament: Tournament) -> Tournament:
        """Creates the matches that are missing, and brings each into line with a confirmed state.

        Returns the tournament as it then is.
        """
        if (behind := tournament.matches_behind) is None:
            return tournament
        for pairing in tournament.pairings:
            if pairing.match in tournament.undecided:
                self._create_match(tournament, pairing)
                self._update_match(tournament, pairing)

        def note(pending: PendingTournamentEvents) -> None:
            if pending.tournament.matches_behind == behind:
                rounds.note_matches_updated(pending)

        return self._submit(tournament.id, note).head

    def follow_match(self, entry: OutboxEntry, _: Place) -> None:
        """The subscriber, which records results.

        It also undoes a pause or a resumption that a slow worker has carried out too late.
        """
        if entry.kind != MATCHES.name or entry.type == ALREADY_OVER:
            return
        tournament_id = self._referee.recent(entry.stream_id).terms.tournament
        # A backup can have a match that was paired after its tournament was read.
        if tournament_id and self._tournaments.log.length(tournament_id):
            tournament = self._tournaments.confirmed(self._tournaments.load(tournament_id))
            if pairing := tournament.pairing_of(entry.stream_id):
                self._update_match(tournament, pairing)

    def _create_match(self, tournament: Tournament, pairing: Pairing) -> None:
        def create(pending: PendingEvents) -> None:
            # The time to join runs from the event itself, so a late worker costs nobody any.
            pending.match.terms = matches.terms_of(tournament, pairing, pending.at)
            seating.create(pending)

        if not self._referee.log.length(match_id := str(pairing.match)):
            empty = Match(match_id, matches.terms_of(tournament, pairing, 0))
            self._referee.start(empty, create, new_id=False)

    def _update_match(self, tournament: Tournament, pairing: Pairing) -> None:
        def update(pending: PendingEvents) -> Guard | None:
            matches.bring_into_line(pending, tournament, pairing)
            # A pause keeps the time that each clock has, so outages must be credited before it.
            paused = pending.match.paused
            return Guard(outages_after=uncredited_since(pending.match)) if paused else None

        if (match := submit(self._referee, str(pairing.match), update).head).over:
            self._submit(tournament.id, partial(matches.record_match, match=match))

    def _ratings_for(self, tournament_id: str) -> rounds.RatingOf:
        return cache(partial(self._rating_of, self._tournaments.recent(tournament_id).terms.game))

    def _direct(self, tournament_id: str, player: str, decide: Decide, claim: Claim) -> Tournament:
        if player != self._tournaments.recent(tournament_id).terms.director:
            raise Problem("forbidden", "Only the tournament's director can do that.")
        return self._submit(tournament_id, decide, claim).head

    def _submit(
        self, tournament_id: str, decide: Decide, claim: Claim = None
    ) -> Recorded[Tournament]:
        """Runs a command, unless an earlier try with this claim has reached the log."""

        def once(pending: PendingTournamentEvents) -> None:
            if not (claim and claim.recorded(self._tournaments.log, tournament_id)):
                decide(pending)
                if claim and pending.events:
                    claim.intend(pending.events[0])

        return self._tournaments.submit(tournament_id, once)
