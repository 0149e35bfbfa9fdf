"""A tournament's log as a file that can be checked with no server."""

from collections.abc import Iterator, Mapping

from events.event import Event
from events.proof import receipts
from events.proof.export import log_lines
from events.proof.keyring import Key
from games.shapes import Json

FORMAT = "hustings-tournament"


def lines(
    events: list[Event], names: Mapping[str, str], key: Key, keys: list[Json]
) -> Iterator[bytes]:
    """Returns the export's lines. `key` signs the head, and is among the public `keys`."""
    about = {"tournament": events[0]["match"], "players": names, "keys": keys}
    return log_lines(FORMAT, about, events, receipts.for_event(key, events[-1]))
