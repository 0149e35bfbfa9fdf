"""The players whom the caller has blocked."""

from dataclasses import dataclass

from flask import Response

from events.fields import PlayerRef, Timestamp
from events.problem import invalid, used_up
from events.times import stamp
from games.shapes import Json
from service.http.blueprint import Blueprint, refuses
from service.http.context import caller, owner_only, parts, reply, signed_in
from service.pages import Page, page_after
from service.routes.players import existing_account
from service.routes.requests import PageQuery, cursor

routes = Blueprint("blocks", __name__, url_prefix="/v1/me/blocks", description="Blocked players.")


@dataclass
class Block:
    """A player whom I have blocked."""

    player: PlayerRef
    created_at: Timestamp


@dataclass
class BlockList(Page[Block]):
    """Blocks, oldest first."""


class BlockQuery(PageQuery):
    cursor = cursor("[0-9]{13}-[0-9a-f]{20}")


@routes.route("")
@signed_in
@routes.arguments(BlockQuery, location="query")
@routes.response(200, BlockList)
def list_blocks(query: Json) -> Response:
    """List the players whom I have blocked

    Oldest first.
    """
    blocked = parts().blocks.of(caller().player)
    page, following = page_after(
        query["cursor"], query["limit"], blocked, lambda each: f"{blocked[each]:013d}-{each}"
    )
    names = parts().accounts.names(page)
    items = [
        Block({"id": each, "name": names.get(each, "")}, stamp(blocked[each])) for each in page
    ]
    return reply(BlockList(items, following))


@routes.route("/<player_id>", methods=["PUT"])
@signed_in
@owner_only
@routes.response(204)
@refuses("rate-limited")
def block_player(player_id: str) -> Response:
    """Block a player

    They cannot invite you or join your tables, and their talk does not reach you. Their open
    invitations are declined, and matches that have begun go on. They are not told of the block.
    """
    hustings, player = parts(), caller().player
    existing_account(player_id)
    if player_id == player:
        raise invalid("player_id", "You cannot block yourself.")
    if not hustings.blocks.has_blocked(player, player_id):
        most = hustings.limits.quota(hustings.settings.blocks)
        if hustings.blocks.count(player) >= most:
            raise used_up(f"A player has at most {most} blocks. Lift one first.")
        hustings.blocks.add(player, player_id)
    hustings.invitations.decline_all(hustings.commands, player, player_id)
    return Response(status=204)


@routes.route("/<player_id>", methods=["DELETE"])
@signed_in
@owner_only
@routes.response(204)
def unblock_player(player_id: str) -> Response:
    """Lift a block

    It does nothing if the player is not blocked.
    """
    parts().blocks.remove(caller().player, player_id)
    return Response(status=204)
