"""The calling player's webhooks."""

import base64
import secrets
from dataclasses import dataclass
from typing import Annotated, Literal, TypedDict, get_args

from flask import Response
from marshmallow import fields, validate

from events.fields import Count, Timestamp
from events.problem import Problem, invalid, used_up
from events.times import stamp
from games.shapes import Json, StrictSchema
from service.http.blueprint import Blueprint, refuses
from service.http.context import caller, parts, reply, signed_in, without_retries
from service.http.storing import charged_as
from service.pages import Page
from service.routes.requests import about
from workers.notifications.notice import NotificationType
from workers.webhooks import addresses
from workers.webhooks.webhook import Delivery, StoredWebhook

LONGEST_URL = 2000

routes = Blueprint(
    "webhooks",
    __name__,
    url_prefix="/v1/me/webhooks",
    description="Notifications, sent to an address of yours.",
)


class NewWebhook(StrictSchema):
    url = fields.String(
        required=True,
        validate=validate.Length(1, LONGEST_URL),
        metadata=about("A public HTTPS address, or one in the operator's own networks."),
    )
    types = fields.List(
        fields.String(validate=validate.OneOf(get_args(NotificationType))),
        load_default=None,
        validate=validate.Length(1, 50),
        metadata=about("The types of notification to send. By default, all."),
    )


class Webhook(TypedDict):
    """A webhook, without its secret."""

    id: str
    url: str
    types: Annotated[list[NotificationType] | None, "Null for all."]
    status: Annotated[Literal["on", "off"], "One that is off stays off: make another."]
    failures: Annotated[Count, "The tries that have failed since the last that worked."]
    token_id: Annotated[str, "The token that made it, and with which it ends."]
    created_at: Timestamp


class NewWebhookReply(Webhook):
    """A new webhook."""

    secret: Annotated[str, "It signs each delivery, and is never shown again."]


@dataclass
class WebhookList(Page[Webhook]):
    """A player's webhooks, oldest first."""


@dataclass
class DeliveryList(Page[Delivery]):
    """A webhook's latest tries, newest first."""


@routes.route("", methods=["POST"])
@signed_in
@without_retries
@routes.arguments(NewWebhook)
@routes.response(201, NewWebhookReply)
@refuses("rate-limited")
def create_webhook(body: Json) -> Response:
    """Add a webhook

    Each later `Notification` is POSTed to it at least once and in order, with `player` added, and
    signed as Standard Webhooks specifies. Answer with a 2xx status within 10 seconds. Failures are
    retried for a day. `Idempotency-Key` is ignored, as no secret is kept for a retry.
    """
    hustings, maker = parts(), caller()
    if fault := addresses.fault_of(body["url"], hustings.settings.webhook_networks):
        raise invalid("url", fault)
    webhook = StoredWebhook(
        id=secrets.token_hex(8),
        player=maker.player,
        url=body["url"],
        types=body["types"] and list(dict.fromkeys(body["types"])),
        secret=f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}",
        created_at=stamp(hustings.store.clock.now()),
        token_id=maker.token_id,
        token_key=maker.key,
        cursor=hustings.notifications.latest(maker.player),
    )
    most = hustings.limits.quota(hustings.settings.webhooks)
    if not hustings.webhooks.add(webhook, most):
        raise used_up(f"A player has at most {most} webhooks. Remove one first.")
    made: NewWebhookReply = {**_shown(webhook), "secret": webhook.secret}
    return reply(made, 201)


@routes.route("")
@signed_in
@routes.response(200, WebhookList)
def list_webhooks() -> Response:
    """List my webhooks

    An app's token lists only those that it made.
    """
    mine = filter(_is_callers, parts().webhooks.of(caller().player))
    return reply(WebhookList([_shown(webhook) for webhook in mine]))


@routes.route("/<webhook_id>")
@signed_in
@routes.response(200, Webhook)
def get_webhook(webhook_id: str) -> Response:
    """Read a webhook"""
    return reply(_shown(_found(webhook_id)))


@routes.route("/<webhook_id>", methods=["DELETE"])
@signed_in
@charged_as("play")
@routes.response(204)
def remove_webhook(webhook_id: str) -> Response:
    """Remove a webhook

    A delivery that is under way may still arrive.
    """
    parts().webhooks.remove(caller().player, _found(webhook_id).id)
    return Response(status=204)


@routes.route("/<webhook_id>/deliveries")
@signed_in
@routes.response(200, DeliveryList)
def list_deliveries(webhook_id: str) -> Response:
    """List a webhook's deliveries

    The last 50 tries, newest first.
    """
    return reply(DeliveryList(parts().webhooks.deliveries(_found(webhook_id))))


def _found(webhook_id: str) -> StoredWebhook:
    webhook = parts().webhooks.get(caller().player, webhook_id)
    if not (webhook and _is_callers(webhook)):
        raise Problem("not-found", "You have no webhook with this id. /v1/me/webhooks lists them.")
    return webhook


def _is_callers(webhook: StoredWebhook) -> bool:
    return not caller().delegated or webhook.token_id == caller().token_id


def _shown(webhook: StoredWebhook) -> Webhook:
    return Webhook(
        id=webhook.id,
        url=webhook.url,
        types=webhook.types,
        status="off" if webhook.off else "on",
        failures=webhook.failures,
        token_id=webhook.token_id,
        created_at=webhook.created_at,
    )
