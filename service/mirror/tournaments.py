"""Keeps a tournament's log in a mirror. It is replaced only by a log that extends it."""

from io import BytesIO
from pathlib import Path

from events.match.state import UNREADABLE
from events.tournament import Tournament
from events.verify.parsing import Unreadable, read_tournament
from service.mirror.files import keep_conflict, replace_file
from service.mirror.server import Server, ServerError, is_safe_id


def follow(server: Server, folder: Path, tournament_id: str | None) -> tuple[list[str], list[str]]:
    """Saves a tournament's log, if one is named. Returns its matches that are over, and complaints.

    Raises ServerError.
    """
    if tournament_id is None:
        return [], []
    if not is_safe_id(tournament_id):
        raise ServerError(f"{tournament_id} is not a tournament's id.")
    content = server.get(f"/v1/tournaments/{tournament_id}/export")
    try:
        new = read_tournament(BytesIO(content))
        pairings = Tournament.replayed(new.between(1, len(new.events))).pairings
        over = [each.match for each in pairings if each.match and each.head]
        over = list(filter(is_safe_id, over))
    except (Unreadable, StopIteration, *UNREADABLE) as error:
        raise ServerError(f"The log of tournament {tournament_id} is unreadable: {error}") from None
    path = folder / "tournaments" / f"{tournament_id}.jsonl"
    if not path.exists() or _extends(content, path.read_bytes()):
        replace_file(path, content)
        return over, []
    aside = keep_conflict(folder, tournament_id, content)
    complaint = f"the server's log does not extend the one saved here. It is kept as {aside}."
    return over, [f"Tournament {tournament_id}: {complaint}"]


def _extends(new: bytes, old: bytes) -> bool:
    try:
        longer, shorter = (read_tournament(BytesIO(each)).events for each in (new, old))
    except Unreadable:
        return new.startswith(old)
    return longer[: len(shorter)] == shorter
