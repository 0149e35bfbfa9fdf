"""What commands work with, and what they return."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from events.commands.invite_codes import InviteCodes
from events.match import Match
from events.match.signing import UNSIGNED, Signed
from events.match.terms import Terms
from events.notes import SentWith
from events.proof.keyring import Keyring
from events.store.referee import Referee
from events.store.side_streams import SideStreams
from games.protocol import Seat
from games.shapes import LARGEST_INTEGER, Json


@dataclass(frozen=True, kw_only=True)
class CommandContext:
    """The store, and the service's checks. A check raises a Problem to refuse."""

    referee: Referee
    side_streams: SideStreams
    invite_codes: InviteCodes
    keyring: Keyring
    # Whether a player may know of a match, given its id and theirs.
    require_access: Callable[[str, str], None]
    # Whether a player may have one more match, which this counts.
    require_room: Callable[[str], None]
    # Counts a tournament's match among a player's, and refuses nothing.
    count_pairing: Callable[[str], None] = lambda player: None
    # Whether everyone whom a new match invites will take that, given its id and terms.
    require_invitable: Callable[[str, Terms], None] = lambda match_id, terms: None
    # Whether those at a table will have a player in this seat.
    require_welcome: Callable[[Match, str, Seat], None] = lambda match, player, seat: None
    # Whether to keep so many bytes for a player, which play does not need. This counts them.
    may_store: Callable[[str, int], bool] = lambda player, size: True
    # How often a player may join one match, and propose in it.
    most_joins: int = LARGEST_INTEGER
    most_proposals: int = LARGEST_INTEGER


class Origin(NamedTuple):
    """How a player's request came: its token, its signature, and when all of it had arrived."""

    sent_with: SentWith | None = None
    signed: Signed = UNSIGNED
    received_at: int | None = None


# For a caller that is no request.
NO_ORIGIN = Origin()


class Confirmation(NamedTuple):
    """A command that is on disk. `match` may be later than the receipt's event."""

    match: Match
    receipt: Json
    # False if it repeats an earlier command, and nothing was appended.
    fresh: bool = True
