"""Checks a tournament's matches against what its own log says of them."""

from collections import defaultdict
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, replace

from marshmallow import ValidationError

from events.event import Event
from events.match import Match
from events.match.removals import ACCOUNT_CLOSED, Cause
from events.tournament import Tournament, matches
from events.tournament.pairing import Pairing
from events.verify.chain import MALFORMED_DATA_ERRORS
from events.verify.parsing import Export, Unreadable
from events.verify.redecide import Unsound, difference
from games.protocol import BadSetup
from games.registry import UnknownGame
from games.shapes import Json


@dataclass
class BadMatch:
    match: str
    why: str


def bad_matches(
    tournament: Tournament,
    export: Export,
    sound_logs: Mapping[str, Callable[[], Export]],
    given: Container[str],
) -> list[BadMatch]:
    """Returns each match with a result whose log is missing, or is not the one that is named.

    Raises Unreadable if there is none, but a match has a ruling that came after the export.
    """
    results: dict[str, list[Json]] = defaultdict(list)
    for event in export.events:
        if event["type"] == "result.recorded":
            results[event["data"]["match"]].append(event["data"])
    found, amended = [], []
    for match_id, recorded in results.items():
        pairing = tournament.pairings[tournament.places[match_id]]
        players = " and ".join(export.players.get(each, each) for each in pairing.players)
        which = f"Match {match_id}, of round {pairing.round} between {players},"
        try:
            if match_id not in sound_logs:
                raise Unsound("has no sound log." if match_id in given else "is missing.")
            log = sound_logs[match_id]()
            match = _check(tournament, pairing, log.between(1, len(log.events)), recorded)
            amended += [match_id] * (matches.outcome_of(match)[1] != pairing.points)
        except Unsound as fault:
            found.append(BadMatch(match_id, f"{which} {fault}"))
        except (BadSetup, UnknownGame, ValidationError):
            found.append(BadMatch(match_id, f"{which} cannot have the tournament's terms."))
        except MALFORMED_DATA_ERRORS as error:
            found.append(BadMatch(match_id, f"{which} has a malformed entry ({error!s:.80})."))
    if amended and not found:
        raise Unreadable(
            f"Its table lacks a later ruling in match {', '.join(amended)}. Download the "
            "tournament again: it has either grown, or left the ruling out."
        )
    return found


def _check(
    tournament: Tournament, pairing: Pairing, events: Sequence[Event], results: Sequence[Json]
) -> Match:
    """Returns the match at the end of its log. Raises Unsound, with the end of a sentence."""
    for result in results:
        if not 1 <= result["seq"] <= len(events):
            raise Unsound(f"is swapped or out of date: its log lacks event {result['seq']}.")
        if events[result["seq"] - 1]["hash"] != result["hash"]:
            raise Unsound(f"is swapped: its event {result['seq']} is not the one that is named.")
    match, by_seq = Match.replayed(events[:1]), {result["seq"]: result for result in results}
    agreed = matches.terms_of(tournament, pairing, match.created_at)
    agreed = replace(agreed, seed=match.terms.seed, commitment=match.terms.commitment)
    if (logged := match.terms.data()) != agreed.data():
        cause = "the tournament gives"
        raise Unsound(f"has other terms: its {difference(logged, agreed.data(), cause)}")
    for event in events:
        if event["seq"] > 1:
            match.apply(event)
        if not _has_cause(tournament, event):
            raise Unsound(f"has a `{event['type']}` for which the tournament gives no cause.")
        if event["seq"] in by_seq:
            _check_result(match, by_seq[event["seq"]])
    return match


def _check_result(match: Match, result: Json) -> None:
    if not match.over:
        raise Unsound(f"has a result at event {match.seq}, when it was not over.")
    outcome, points = matches.outcome_of(match)
    if (result["outcome"], result["points"]) != (outcome, list(points)):
        recorded = f"`{result['outcome']}` {result['points']}"
        raise Unsound(f"is recorded as {recorded}, but its log gives `{outcome}` {list(points)}.")


def _has_cause(tournament: Tournament, event: Event) -> bool:
    """Whether the tournament's log accounts for what a match's event does in its name."""
    by, data = event["actor"]["by"], event["data"]
    if event["type"] in ("seat.removed", "match.cancelled") and "reason" in data:
        cause = Cause(by, data["reason"])
        return cause in ACCOUNT_CLOSED or tournament.left.get(data["player"]) == cause
    if by == "director" and event["type"] == "match.cancelled":
        return tournament.status == "cancelled"
    return by != "director" or tournament.pauses > 0
