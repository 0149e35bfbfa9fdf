"""The spec follows the classes of replies and events, with no edit of its own."""

from dataclasses import dataclass
from typing import Annotated, Literal, NotRequired, TypedDict

import pytest

from events.fields import Count, Player, actor_only, public
from events.match.event_types import EVENT_TYPES
from events.match.event_types.base import EventData
from service import spec
from service.pages import Page
from service.routes import health
from service.spec.converter import Converter
from service.spec.json_schema import KNOWN, ref


class Cup(TypedDict):
    """A cup of tea."""

    sugars: Annotated[Count | None, "Null if nobody asked."]
    blend: NotRequired[Literal["green"]]
    drinker: Player | None


@dataclass
class CupList(Page[Cup]):
    """Cups."""


@dataclass(frozen=True, kw_only=True)
class TeaServed(EventData):
    """Tea is served."""

    type = "tea.served"

    cups: Count = public("How many.", key="count")
    milk: bool | None = public(default=None, since=2)
    blend: str | None = actor_only("Which tea.")
    price: Count


def test_a_route_puts_its_reply_class_in_the_spec(monkeypatch):
    monkeypatch.setattr(health.routes, "reply_types", [*health.routes.reply_types, CupList])
    schemas = spec.build()["components"]["schemas"]
    assert schemas["CupList"]["properties"]["items"] == {"type": "array", "items": ref("Cup")}
    assert schemas["CupList"]["required"] == ["items", "next"]
    assert schemas["Cup"] == {
        "type": "object",
        "description": "A cup of tea.",
        "properties": {
            "sugars": {
                "type": ["integer", "null"],
                "minimum": 0,
                "description": "Null if nobody asked.",
            },
            "blend": {"type": "string", "description": "Known values: `green`.", KNOWN: ["green"]},
            "drinker": {"anyOf": [ref("Player"), {"type": "null"}]},
        },
        "required": ["sugars", "drinker"],
    }


def test_a_new_event_type_is_in_the_spec_and_only_its_public_fields_are_required(monkeypatch):
    monkeypatch.setitem(EVENT_TYPES, TeaServed.type, TeaServed)
    schemas = spec.build()["components"]["schemas"]
    assert ref("TeaServedEvent") in schemas["Event"]["oneOf"]
    assert "tea.served" in schemas["OtherEvent"]["properties"]["type"]["not"]["enum"]
    data = schemas["TeaServedData"]
    assert data["required"] == ["count"]
    assert {name: field["type"] for name, field in data["properties"].items()} == {
        "count": "integer",
        "milk": "boolean",
        "blend": ["string", "null"],
        "price": "integer",
    }


def test_a_type_that_the_spec_cannot_describe_is_refused():
    with pytest.raises(TypeError, match="cannot describe <class 'bytes'>"):
        Converter().name_for(TypedDict("Raw", {"body": bytes}))


def test_two_classes_cannot_share_a_name():
    replies = Converter()
    replies.name_for(Cup)
    with pytest.raises(ValueError, match="would both be Cup"):
        replies.name_for(TypedDict("Cup", {"size": int}))
