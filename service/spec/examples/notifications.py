"""The examples of notifications and webhooks."""

from events import times
from games.game import AnyGame
from games.shapes import Json
from service.pages import Page
from service.spec.examples.staging import START, TOKEN_ID, started, until_asked
from workers.notifications import of_matches

WEBHOOK_ID = "3c8e5a70f1b9d246"


def gather(game: AnyGame) -> Json:
    until_asked(pending := started(game))
    [turn] = of_matches.for_open_questions(pending.match)
    sent = {"id": 100 * START, "at": times.stamp(START)}
    asked = {"url": "https://example.org/hustings", "types": ["turn", "finished"]}
    webhook = {"id": WEBHOOK_ID, **asked, "status": "on", "failures": 0, "token_id": TOKEN_ID}
    webhook["created_at"] = sent["at"]
    tried = {"notification": sent["id"], "type": "turn", "at": sent["at"], "delivered": True}
    return {
        "NotificationList": {"items": [sent | turn.fields], "next": None, "missed": False},
        "NewWebhook": asked,
        "NewWebhookReply": webhook | {"secret": f"whsec_{'x' * 43}="},
        "Webhook": webhook,
        "WebhookList": Page([webhook]),
        "DeliveryList": Page([tried | {"status": 204, "error": None}]),
    }
