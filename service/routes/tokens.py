"""The calling player's tokens."""

from dataclasses import dataclass
from typing import Annotated, get_args

from flask import Response
from marshmallow import fields, validate

from events.problem import Problem, used_up
from games.shapes import Json, StrictSchema
from service.accounts import names
from service.accounts.tokens import IssuedToken, Scope, TokenFacts, place_of
from service.http.blueprint import Blueprint, refuses
from service.http.context import caller, owner_only, parts, reply, signed_in, without_retries
from service.http.storing import charged_as
from service.pages import Page, page_after
from service.routes.requests import PageQuery, about, cursor

routes = Blueprint("tokens", __name__, url_prefix="/v1/me/tokens", description="More tokens.")


class NewToken(StrictSchema):
    name = fields.String(
        load_default="unnamed",
        metadata=about("What it is for.", minLength=1, maxLength=names.LONGEST_NAME),
    )
    scope = fields.String(
        load_default="play",
        validate=validate.OneOf(get_args(Scope)),
        metadata=about(
            "A `read` token sees all that you see, hidden cards too, but cannot act. A `delegate` "
            "is for an app: it plays, talks and reads, but cannot manage tokens, change the "
            "account or act as an arbiter."
        ),
    )


class Token(TokenFacts):
    """A token, without its secret."""

    current: Annotated[bool, "Whether it is the one that came with this request."]


class NewTokenReply(Token, IssuedToken):
    """A new token."""


@dataclass
class TokenList(Page[Token]):
    """A player's tokens, oldest first."""


class TokenQuery(PageQuery):
    cursor = cursor("[0-9a-f]{33}")


@routes.route("")
@signed_in
@owner_only
@routes.arguments(TokenQuery, location="query")
@routes.response(200, TokenList)
def list_tokens(query: Json) -> Response:
    """List my tokens

    Oldest first, and without their secrets.
    """
    parts().tokens.save_uses()
    mine = parts().tokens.of(caller().player)
    page, following = page_after(query["cursor"], query["limit"], mine, place_of)
    shown: list[Token] = [{**token, "current": token["id"] == caller().token_id} for token in page]
    return reply(TokenList(shown, following))


@routes.route("", methods=["POST"])
@signed_in
@owner_only
@without_retries
@routes.arguments(NewToken)
@routes.response(201, NewTokenReply)
@refuses("rate-limited")
def create_token(body: Json) -> Response:
    """Make another token

    It is shown this once. `Idempotency-Key` is ignored, as no secret is kept for a retry.
    """
    tokens, maker = parts().tokens, caller()
    if len(tokens.of(maker.player)) >= (most := parts().limits.quota(parts().settings.tokens)):
        raise used_up(f"A player has at most {most} tokens. Revoke one first.")
    made = tokens.issue(maker.player, names.checked(body["name"]), body["scope"])
    if not tokens.holds(maker):
        tokens.revoke(maker.player, made["id"])
        raise Problem("unauthenticated", "This token has just been revoked.")
    shown: NewTokenReply = {**made, "current": False}
    return reply(shown, 201)


@routes.route("/<token_id>", methods=["DELETE"])
@signed_in
@owner_only
@charged_as("play")
@routes.response(204)
@refuses("forbidden")
def revoke_token(token_id: str) -> Response:
    """Revoke a token

    It stops working at once, and its streams close. Only the operator can replace your last one.
    """
    if not parts().tokens.revoke(caller().player, token_id):
        raise Problem("not-found", "You have no token with this id. /v1/me/tokens lists them.")
    return Response(status=204)
