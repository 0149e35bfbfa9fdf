"""What commands work with, and what they return."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from events.commands.invite_codes import InviteCodes
from events.match import Match
from events.proof.keyring import Keyring
from events.store.referee import Referee
from events.store.side_streams import SideStreams
from games.shapes import Json


@dataclass(frozen=True, kw_only=True)
class CommandContext:
    """The store, and the service's checks. A check raises a Problem to refuse."""

    referee: Referee
    side_streams: SideStreams
    invite_codes: InviteCodes
    keyring: Keyring
    # Whether a player may know of a match, given its id and theirs.
    require_access: Callable[[str, str], None]
    # Whether a player may have one more live match.
    require_room: Callable[[str], None]
    # Whether the store can take one more match.
    require_memory: Callable[[], None]


class Confirmation(NamedTuple):
    """A command that is on disk. `match` may be later than the receipt's event."""

    match: Match
    receipt: Json
    # False if it repeats an earlier command, and nothing was appended.
    fresh: bool = True
