"""Commands on exported matches, which need no server and no Redis."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable
from dataclasses import asdict
from typing import IO, TYPE_CHECKING, Any, NoReturn, TypeVar, cast

import click

from service.cli.terminal import say

if TYPE_CHECKING:
    from events.verify.report import Report
    from projections.viewer import Viewer

T = TypeVar("T")
UNSOUND, UNREADABLE = 1, 2


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--keys", metavar="FILE", help="The reply of /v1/keys, from a server that you trust.")
@click.option("--receipt", metavar="FILE", multiple=True, help="Receipts, or replies with them.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each file.")
def verify(
    files: tuple[str, ...], keys: str | None, receipt: tuple[str, ...], as_json: bool
) -> None:
    """Check exported matches, down to the shuffle. A FILE of - is standard input.

    Exits with 0 if all are sound, 1 if one is not, and 2 if one cannot be read.
    """
    from events.verify import parsing, report

    trusted = _read_or_exit(keys, parsing.read_keys) if keys else None
    receipts = [each for name in receipt for each in _read_or_exit(name, parsing.read_receipts)]
    statuses, matches = {0}, set()
    for name in files:
        try:
            found = report.verify(_read(name, parsing.read_export), trusted, receipts)
        except parsing.Unreadable as error:
            statuses.add(UNREADABLE)
            say(f"{name}: cannot be checked. {error}", err=True)
            if as_json:
                click.echo(json.dumps({"file": name, "sound": None, "why": str(error)}))
            continue
        statuses.add(0 if found.sound else UNSOUND)
        matches.add(found.match)
        if as_json:
            click.echo(json.dumps({"file": name, **asdict(found)}))
        else:
            _print_report(name, found, in_full=len(files) == 1)
    if unmatched := sum(str(each["match"]) not in matches for each in receipts):
        say(f"Not checked, as they are of other matches: {unmatched} of the receipts.", err=True)
        statuses.add(UNREADABLE if unmatched == len(receipts) else 0)
    sys.exit(UNSOUND if UNSOUND in statuses else max(statuses))


@click.command()
@click.argument("file")
@click.option("--as", "viewer", default="referee", metavar="SEAT", help="Or `spectator`.")
def replay(file: str, viewer: str) -> None:
    """Print an exported match move by move, with nothing hidden unless --as is given."""
    from events.event import Event
    from events.match import Match
    from events.verify import parsing, report
    from projections import narration, views

    export = _read_or_exit(file, parsing.read_export)
    try:
        found = report.verify(export)
    except parsing.Unreadable as error:
        _exit_unreadable(file, error)
    events = cast(list[Event], export.events[: found.bad_seq - 1 if found.bad_seq else None])
    if events:
        match = Match.replayed(events)
        names, seen_by = (
            narration.seat_names(match, export.players),
            _viewer(viewer, len(match.seats)),
        )
        say(f"{match.game.title}, {events[0]['at'][:10]}: {', '.join(names)}")
        for event in events:
            text = views.served(match, event, seen_by, names)["text"]
            say(f"{event['seq']:>5}  {event['at'][11:19]}  {text}")
    if not found.sound:
        say(f"{file}: NOT SOUND at seq {found.bad_seq}. {found.why}", err=True)
        sys.exit(UNSOUND)


def _viewer(text: str, seats: int) -> Viewer:
    viewers: dict[str, Any] = {str(each): each for each in (*range(seats), "spectator", "referee")}
    if text not in viewers:
        raise click.BadParameter(f"Must be one of {', '.join(viewers)}.", param_hint="--as")
    return cast("Viewer", viewers[text])


def _print_report(name: str, found: Report, *, in_full: bool) -> None:
    if not found.sound:
        say(f"{name}: NOT SOUND at seq {found.bad_seq}. {found.why}")
    elif not in_full:
        say(f"{name}: sound{'' if found.signer_checked else ', but the signer was not checked'}.")
    else:
        say(f"{name}: sound. Match {found.match}.")
        for heading, lines in (("Proved:", found.proved), ("Not proved:", found.not_proved)):
            for line in (heading, *(f"  - {line}" for line in lines)):
                say(line)


def _read(name: str, reader: Callable[[IO[bytes]], T]) -> T:
    from events.verify.parsing import Unreadable

    try:
        with click.open_file(name, "rb") as file:
            return reader(file)
    except OSError as error:
        raise Unreadable(f"{error.strerror}.") from None


def _read_or_exit(name: str, reader: Callable[[IO[bytes]], T]) -> T:
    from events.verify.parsing import Unreadable

    try:
        return _read(name, reader)
    except Unreadable as error:
        _exit_unreadable(name, error)


def _exit_unreadable(name: str, error: Exception) -> NoReturn:
    say(f"{name}: cannot be read. {error}", err=True)
    sys.exit(UNREADABLE)
