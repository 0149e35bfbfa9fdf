"""Verifies a tournament's export from its first event, and then against its matches' logs."""

from collections.abc import Callable, Container, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, get_args

from events.event import NO_HASH, Event
from events.match.removals import WITHDRAWN, Cause
from events.problem import Problem
from events.times import millis
from events.tournament import Tournament, entries, matches, rounds
from events.tournament.event_types import EVENT_TYPES
from events.tournament.pairing import Head
from events.tournament.pending_events import PendingTournamentEvents
from events.tournament.terms import MOST_ROUNDS, TournamentFormat, TournamentTerms
from events.verify.chain import (
    MALFORMED_DATA_ERRORS,
    SIGNER_NOT_CHECKED,
    chain_proved,
    check_link,
    head_fault,
    malformed,
)
from events.verify.parsing import Export, Unreadable
from events.verify.receipts import has_unknown_key, public_keys
from events.verify.redecide import Unsound, difference
from events.verify.tournament_matches import BadMatch, bad_matches
from games.codec import decode
from games.shapes import Json


@dataclass
class TournamentReport:
    """The outcome. `bad_seq` is set for a fault in its own log, and `bad_matches` for the rest."""

    tournament: str
    events: int
    sound: bool = True
    bad_seq: int | None = None
    why: str | None = None
    bad_matches: list[BadMatch] = field(default_factory=list)
    signer_checked: bool = False
    # The rest are filled in for a sound one.
    name: str | None = None
    status: str | None = None
    standings: list[Json] = field(default_factory=list)
    proved: list[str] = field(default_factory=list)
    not_proved: list[str] = field(default_factory=list)


def verify(
    export: Export,
    keys: list[Any] | None,
    sound_logs: Mapping[str, Callable[[], Export]],
    given: Container[str] = (),
) -> TournamentReport:
    """Checks a tournament's pairings and standings, and each outcome against its match.

    `sound_logs` reads the matches that have been verified, and `given` has all that were tried.
    Raises Unreadable if the log is too new, is older than a ruling, or has an unknown signer.
    """
    report = TournamentReport(export.match, len(export.events), signer_checked=keys is not None)
    known = public_keys(export.keys if keys is None else keys)
    strange_head = has_unknown_key(export.head, known)
    try:
        tournament = _replay(export, report)
        if fault := head_fault(export, public_keys(export.keys) if strange_head else known):
            report.bad_seq, why = fault
            raise Unsound(why)
        report.bad_seq = None
        report.bad_matches = bad_matches(tournament, export, sound_logs, given)
        if report.bad_matches:
            raise Unsound(report.bad_matches[0].why)
    except Unsound as unsound:
        report.sound, report.why = False, str(unsound)
        return report
    if strange_head:
        raise Unreadable(
            "The head is signed with a key that is not among those given, so it may or may not be "
            "the server's. Give --keys a reply of /v1/keys from when it was signed."
        )
    report.name, report.status = tournament.terms.name, tournament.status
    report.standings = [
        asdict(line) | {"player": {"id": line.player, "name": export.players.get(line.player)}}
        for line in tournament.standings()
    ]
    report.proved = _proved(tournament, report.signer_checked)
    report.not_proved = _not_proved(tournament, report.signer_checked)
    return report


def _replay(export: Export, report: TournamentReport) -> Tournament:
    """Decides every event again. `report.bad_seq` is the one being checked."""
    pending: PendingTournamentEvents | None = None
    report.bad_seq = 1
    for seq, event in enumerate(export.between(1, len(export.events)), 1):
        report.bad_seq = seq
        try:
            check_link(
                export, seq, export.events[seq - 2]["hash"] if pending else NO_HASH, EVENT_TYPES
            )
            pending = pending or PendingTournamentEvents(_unstarted(event), 0)
            # One decision can record two events.
            if len(pending.events) < seq:
                _redecide(pending, event)
            if (expected := pending.events[seq - 1])["hash"] != event["hash"]:
                raise Unsound(f"Its {difference(event, expected, 'the rules give')}")
        except Problem as problem:
            raise Unsound(f"The server would have refused it: {problem}") from None
        except MALFORMED_DATA_ERRORS as error:
            raise malformed(error) from None
    if pending is None or len(pending.events) > len(export.events):
        report.bad_seq = len(export.events) + 1
        raise Unsound("The event is missing: the log cannot stop before it.")
    return pending.tournament


def _unstarted(created: Event) -> Tournament:
    if created["type"] != "tournament.created":
        raise Unsound("A tournament's log starts with `tournament.created`.")
    terms = decode(TournamentTerms, created["data"])
    if terms.format not in get_args(TournamentFormat):
        raise Unreadable("Event 1 names an unknown format. Upgrade Hustings.")
    if terms.rounds is not None and not 1 <= terms.rounds <= MOST_ROUNDS[terms.format]:
        raise Unsound("No tournament of its format has that many rounds.")
    return Tournament(created["match"], terms)


def _redecide(pending: PendingTournamentEvents, event: Event) -> None:
    """Records what an honest server would have, for the same request or timer."""
    tournament, data, by = pending.tournament, event["data"], event["actor"]["by"]
    if millis(event["at"]) < tournament.at:
        raise Unsound("It is dated before the event that it follows.")
    pending.at = millis(event["at"])
    ratings = {seed["player"]: int(seed["rating"]) for seed in data.get("seeds", ())}
    match event["type"], by:
        case "tournament.created", _ if tournament.seq == 0:
            rounds.create(pending)
        case "entrant.joined", _:
            entries.join(pending, data["player"])
        case "entrant.left", _:
            cause = WITHDRAWN if by == "player" else Cause(by, data["reason"])
            entries.leave(pending, data["player"], cause)
        case "tournament.started", "director":
            rounds.start(pending, by, ratings.__getitem__)
        case "tournament.paused", _:
            rounds.pause(pending)
        case "tournament.resumed", "director" | "server":
            rounds.resume(pending, by)
        case "tournament.cancelled", "director":
            rounds.cancel(pending)
        case "tournament.cancelled", _ if data["reason"] == "director-gone":
            rounds.lose_director(pending)
        case "matches.updated", _:
            rounds.note_matches_updated(pending)
        case "result.recorded", _:
            head = Head(data["seq"], data["hash"])
            matches.record_result(pending, data["match"], head, data["outcome"], data["points"])
        case _:
            rounds.advance(pending, ratings.__getitem__)
    if tournament.seq < event["seq"]:
        raise Unsound("The tournament was not due for it.")


def _proved(tournament: Tournament, trusted: bool) -> list[str]:
    decided = len(tournament.places) - len(tournament.undecided)
    return [
        chain_proved(tournament.seq, trusted),
        f"Every round ({tournament.round}) is paired as the rules give, from the standings of its "
        "time.",
        f"Every match that is over ({decided}) is sound, has the tournament's terms and the paired "
        "players, and has the outcome that is recorded.",
        "The standings follow from those outcomes.",
    ]


def _not_proved(tournament: Tournament, trusted: bool) -> list[str]:
    open_ = f"How it ends: it is {tournament.status}, and matches under way are not checked."
    return [
        *[SIGNER_NOT_CHECKED] * (not trusted),
        *[open_] * (not tournament.over or bool(tournament.undecided)),
        "Who asked to enter or to leave, the ratings that seeded them, the times and the names, "
        "which are the server's word.",
        "That no ruling has come since these files were saved.",
    ]
