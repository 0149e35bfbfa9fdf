"""Holds a request until its match has a new event, or until its caller has something to act on."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from operator import itemgetter

import orjson

from events.match import Match, schedule
from events.problem import Problem, no_such_match
from events.store import Store
from events.store.event_store import MATCHES
from events.store.ledger.entering import is_entered
from events.store.ledger.ledger import LEDGER_CHANNEL
from events.store.referee import turn_channel
from events.store.seeks.seek import Seek
from events.store.seeks.store import seek_channel
from events.store.side_streams import notes_channel
from service.accounts.tokens import revoked_channel
from service.http import pacing
from service.http.context import bearer, parts, request_context, visitor
from service.live.wakeups import ANYTHING, Flag
from workers.notifications.keys import notifications_channel

# Wake-ups can be lost, so a held request also reads the log this often.
LOOK_AGAIN_SECONDS = 5.0


def wait_for_event(match_id: str, after: int, seconds: float) -> None:
    """Returns once the log is longer than `after`, the time is up or the service stops."""
    log = parts().referee.log
    with _watching(MATCHES.channel(match_id)) as flag:
        if log.length(match_id) <= after:
            for _ in _wakeups(flag, seconds):
                if log.length(match_id) > after:
                    return


def wait_for_notification(player: str, after: int, seconds: float) -> None:
    """Returns once the player has one after this id, the time is up or the service stops."""
    notifications = parts().notifications
    with _watching(notifications_channel(player)) as flag:
        for _ in chain([None], _wakeups(flag, seconds)):
            if notifications.read(player, after, 1).items:
                return


def wait_for_entry(match: Match, seconds: float) -> None:
    """Returns once the ledger has the match as it stands, the time is up or the service stops."""
    hustings = parts()
    with _watching(LEDGER_CHANNEL) as flag:
        for _ in chain([None], _wakeups(flag, seconds)):
            if is_entered(hustings.ledger, hustings.referee, match.id, match.seq):
                return


def wait_for_seek(seek: Seek, seconds: float) -> Seek:
    """Returns a seek once it has a match or has ended, the time is up or the service stops."""
    seeks = parts().matchmaker.seeks
    with _watching(seek_channel(seek.ticket.id)) as flag:
        for _ in chain([None], _wakeups(flag, seconds)):
            seek = seeks.get(seek.ticket.id) or seek
            if seek.state.stage not in ("open", "taken"):
                break
    return seek


def wait_for_analysis(match: Match, seconds: float) -> None:
    """Returns once a match's analysis is no longer pending, the time is up or the service stops."""
    analyses = parts().analyses
    with _watching(notes_channel(match.id, "analysis")) as flag:
        for _ in chain([None], _wakeups(flag, seconds)):
            if not analyses.is_requested(match.id) or analyses.kept(match) is not None:
                return


@contextmanager
def watching_turn(match_id: str) -> Iterator[Flag]:
    """Yields the flag for `wait_for_turn`. Other seats' turns do not set it.

    Enter this before reading or changing the match. Then the flag misses nothing that comes later,
    and the wait can begin without another read.
    """
    if not Store.is_match_id(match_id):
        raise no_such_match()
    with _watching(*{turn_channel(match_id, each) for each in (None, visitor())}) as flag:
        yield flag


def wait_for_turn(flag: Flag, match: Match, seconds: float, after: int = 0) -> Match:
    """Returns the match once it is over, or is past `after` and awaits the caller.

    If the time is up or the service stops first, returns it as it then stands.
    """
    player = visitor()

    def is_ready(match: Match) -> bool:
        return match.over or (match.seq > after and player in schedule.awaited_players(match))

    if is_ready(match):
        return match
    for hints in _wakeups(flag, seconds):
        if match.status == "waiting":
            # Whoever leaves a private match must not learn when it ends.
            parts().reader.admit(match.id, player)
        if is_ready(match := _latest(match, hints)):
            break
    return match


def require_token() -> None:
    """Raises if the token was revoked during a wait. Call it after reading what is to be shown."""
    if request_context().caller and not parts().tokens.caller(bearer()):
        raise _revoked()


@contextmanager
def _watching(*channels: str) -> Iterator[Flag]:
    caller = request_context().caller
    revocation = [revoked_channel(caller.token_id)] if caller else []
    with parts().wakeups.watching(*channels, *revocation) as flag:
        yield flag


def _wakeups(flag: Flag, seconds: float) -> Iterator[set[bytes]]:
    """Yields the hints of each wake-up. The last comes when the time is up or the service stops.

    Raises `unauthenticated` if the caller's token is revoked.
    """
    hustings, caller = parts(), request_context().caller
    until, last = time.monotonic() + seconds, False
    while not last:
        pacing.settle()
        if not hustings.stop.is_set():
            flag.wait(min(until - time.monotonic(), LOOK_AGAIN_SECONDS))
        last = hustings.stop.is_set() or time.monotonic() >= until
        delayed = pacing.pause()  # one event may wake many long polls
        hints = flag.take()
        if last or delayed or not hints:
            hints.add(ANYTHING)
        # A revocation's message is empty, and so it is this hint too.
        if ANYTHING in hints and caller and not hustings.tokens.holds(caller):
            raise _revoked()
        yield hints


def _latest(known: Match, hints: set[bytes]) -> Match:
    """Returns the match after the hinted events. Any other hint means that the log must be read."""
    referee = parts().referee
    try:
        last = max(map(orjson.loads, hints), key=itemgetter("seq"))
    except orjson.JSONDecodeError:
        return referee.load(known.id)
    if last["seq"] > known.seq:
        return referee.load_after(known.id, last)
    return known if last["hash"] == known.hash else referee.load(known.id)


def _revoked() -> Problem:
    return Problem("unauthenticated", "This token was revoked while the request waited.")
