"""Commands on exported matches, which need no server and no Redis."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any, cast

import click

from service.cli.terminal import say

if TYPE_CHECKING:
    from events.event import Event
    from events.match import Match
    from projections.viewer import Viewer
    from workers.bots.analysis_types import Position


@click.command()
@click.argument("files", nargs=-1, metavar="FILE...")
@click.option("--keys", metavar="FILE", help="The reply of /v1/keys, from a server that you trust.")
@click.option("--receipt", metavar="FILE", multiple=True, help="Receipts, or replies with them.")
@click.option("--proof", metavar="FILE", multiple=True, help="Replies of a match's /proof.")
@click.option("--complete", is_flag=True, help="Fail if the log of a receipt's match is missing.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each file.")
def verify(
    files: tuple[str, ...],
    keys: str | None,
    receipt: tuple[str, ...],
    proof: tuple[str, ...],
    complete: bool,
    as_json: bool,
) -> None:
    """Check exported matches down to the shuffle, tournaments, and that all the evidence agrees.

    A FILE is an export, receipts, the web client's zip, the folder of `hustings export`, or - for
    standard input. Exits with 0 if all are sound, 1 if one is not, and 2 if one cannot be read.
    A tournament is sound only beside the export of each of its matches that is over.
    """
    from service.cli import inputs, verifying

    if not (files or receipt or proof):
        raise click.UsageError("Give a FILE, --receipt or --proof.")
    given = verifying.Given(files, keys)
    for name in receipt:
        given.add_receipts(inputs.named(name))
    for name in proof:
        given.add_proofs(inputs.named(name))
    sys.exit(verifying.run(given, complete=complete, as_json=as_json))


@click.command()
@click.argument("file")
@click.option("--as", "viewer", default="referee", metavar="SEAT", help="Or `spectator`.")
@click.option("--analyse", is_flag=True, help="Add the chances of winning, and better moves.")
def replay(file: str, viewer: str, analyse: bool) -> None:
    """Print an exported match move by move, with nothing hidden unless --as is given."""
    from events.event import Event
    from events.match import Match
    from events.verify import parsing, report
    from projections import narration, views
    from service.cli import analysis_text, inputs

    export = inputs.named(file).read_or_exit(parsing.read_export)
    try:
        found = report.verify(export)
    except parsing.Unreadable as error:
        inputs.exit_unreadable(file, error)
    events = cast(list[Event], export.events[: found.bad_seq - 1 if found.bad_seq else None])
    if events:
        match = Match.replayed(events)
        names = narration.seat_names(match, export.players)
        seen_by = _viewer(viewer, len(match.seats))
        say(f"{match.game.title}, {events[0]['at'][:10]}: {', '.join(names)}")
        positions = _analysed(match, events) if analyse and found.sound else {}
        for event in events:
            text = views.served(match, event, seen_by, names)["text"]
            say(f"{event['seq']:>5}  {event['at'][11:19]}  {text}")
            if position := positions.get(event["seq"]):
                for remark in analysis_text.remarks(position, names):
                    say(f"{'':17}{remark}")
        for line in analysis_text.summary([*positions.values()], names) if positions else ():
            say(line)
    if not found.sound:
        say(f"{file}: NOT SOUND at seq {found.bad_seq}. {found.why}", err=True)
        sys.exit(inputs.UNSOUND)


def _analysed(match: Match, events: list[Event]) -> dict[int, Position]:
    from workers.bots import analysis

    if match.finished_seq is None:
        say("The match was cancelled, and only a finished one is analysed.", err=True)
        return {}
    return {each["seq"]: each for each in analysis.analyse(events[: match.finished_seq])}


def _viewer(text: str, seats: int) -> Viewer:
    viewers: dict[str, Any] = {str(each): each for each in (*range(seats), "spectator", "referee")}
    if text not in viewers:
        raise click.BadParameter(f"Must be one of {', '.join(viewers)}.", param_hint="--as")
    return cast("Viewer", viewers[text])
