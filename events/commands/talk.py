"""The command by which a player talks at the table."""

from events.commands.context import CommandContext
from events.match import Match
from events.notes import StoredMessage
from events.problem import Problem, used_up
from events.store.idempotency import IdempotencyClaim
from events.times import stamp
from games.shapes import Json


def send_message(
    context: CommandContext,
    match: Match,
    player: str,
    text: str,
    most: int,
    claim: IdempotencyClaim | None = None,
) -> Json:
    """Adds a message to the match's talk, unless the player has sent `most`. Returns it."""
    seat = match.seat_of(player)
    directs = match.terms.tournament is not None and player == match.terms.created_by
    if seat is None and not directs:
        raise Problem("forbidden", "Only a seated player can talk at the table.")
    at = stamp(context.referee.store.clock.now())
    message: StoredMessage = {
        "seq": match.seq,
        "at": at,
        "seat": len(match.seats) if seat is None else seat,
        "player": player,
        "text": text,
    }
    if directs:
        message["director"] = True
    # The claim's `match_id` is unique to this request, so it serves to recognise a retry.
    once = claim.match_id if claim else None
    number = context.side_streams.add(match.id, "talk", dict(message), player, most, once)
    if number is None:
        raise used_up(f"A player has at most {most} messages in a match.")
    return context.side_streams.read(match.id, "talk", number - 1, 1)[0]
