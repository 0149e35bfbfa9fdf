"""The calling player's own things."""

from dataclasses import dataclass, replace
from typing import Annotated, get_args

from flask import Response
from marshmallow import fields, validate

from events.match.removals import DELETED_BY_OWNER
from games.shapes import Json, StrictBoolean, StrictSchema
from projections import inbox
from service.accounts.names import LONGEST_NAME
from service.accounts.players import InvitationsFrom
from service.http.blueprint import Blueprint, refuses
from service.http.context import caller, is_arbiter, owner_only, parts, reply, signed_in
from service.http.storing import charged_as
from service.pages import InboxList, page_after
from service.routes.players import Profile, profile
from service.routes.requests import PageQuery, about, cursor

routes = Blueprint("me", __name__, url_prefix="/v1/me", description="The token's own player.")


@dataclass
class Me(Profile):
    """The token's player."""

    has_password: bool
    invitations: Annotated[InvitationsFrom, "Who may invite it."]


class AccountChanges(StrictSchema):
    """What is left out stays as it is."""

    name = fields.String(
        metadata=about("It shows in past matches too.", minLength=1, maxLength=LONGEST_NAME)
    )
    bot = StrictBoolean(metadata=about("True marks a program's account."))
    invitations = fields.String(
        validate=validate.OneOf(get_args(InvitationsFrom)),
        metadata=about("Who may invite you, or ask you for a rematch."),
    )


class Deletion(StrictSchema):
    password = fields.String(load_default=None, metadata=about("Needed if the account has one."))


class InboxQuery(PageQuery):
    cursor = cursor("[0-9]{17}-[0-9a-f]{26}-[a-z]+")


@routes.route("")
@signed_in
@routes.response(200, Me)
def get_me() -> Response:
    """Who I am"""
    return reply(_me())


@routes.route("", methods=["PATCH"])
@signed_in
@owner_only
@routes.arguments(AccountChanges)
@routes.response(200, Me)
@refuses("name-taken")
def change_me(body: Json) -> Response:
    """Change my name or my preferences"""
    accounts, player = parts().accounts, caller().player
    if "name" in body:
        accounts.rename(player, body.pop("name"))
    accounts.change(player, **body)
    return reply(_me())


@routes.route("", methods=["DELETE"])
@signed_in
@owner_only
@charged_as("play")
@routes.arguments(Deletion)
@routes.response(204)
def delete_me(body: Json) -> Response:
    """Delete my account

    It cannot be undone. Every token is revoked at once. Within seconds you are taken out of every
    match, and your name, talk and words in disputes are erased. The logs stay, and verify.
    """
    hustings, player = parts(), caller().player
    hustings.passwords.require(player, body["password"])
    hustings.clean_ups.delete(player, DELETED_BY_OWNER)
    return Response(status=204)


def _me() -> Me:
    player = caller().player
    shown = replace(profile(player), arbiter=is_arbiter())
    invitations = parts().accounts.account(player).invitations
    return Me(**vars(shown), has_password=parts().passwords.is_set(player), invitations=invitations)


@routes.route("/inbox")
@signed_in
@routes.arguments(InboxQuery, location="query")
@routes.response(200, InboxList)
def get_inbox(query: Json) -> Response:
    """What waits for me

    Decisions, soonest first, then offers and invitations. It may lag the log by a moment.
    """
    items = inbox.read(parts().projections, caller().player)
    page, following = page_after(query["cursor"], query["limit"], items, inbox.place_of)
    return reply(InboxList(parts().presenter.inbox(page), following))
