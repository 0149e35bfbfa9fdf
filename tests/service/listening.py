"""Reads server-sent events over the wire, and holds them to the spec."""

import json
from contextlib import contextmanager
from urllib.request import ProxyHandler, Request, build_opener

from service.spec.json_schema import SCHEMAS
from tests.running import PATIENCE
from tests.service.contract import fit

SHAPES = {
    "update": "Update",
    "talk": "Message",
    "removed": "Message",
    "look": "Look",
    "inbox": "InboxList",
    "match": "InboxChange",
    "notification": "Notification",
}


@contextmanager
def listening(url, client, path, last=None):
    """Gives `(name, id, data)` for each event, until the server closes the stream."""
    headers = {"Authorization": f"Bearer {client.token}"} if client.token else {}
    headers |= {} if last is None else {"Last-Event-ID": str(last)}
    opener = build_opener(ProxyHandler({}))
    with opener.open(Request(url + path, headers=headers), timeout=PATIENCE) as reply:
        assert reply.headers.get_content_type() == "text/event-stream"
        yield _events(reply)


def _events(lines):
    fields = {}
    for line in lines:
        if line.strip():
            name, _, value = line.decode().rstrip("\n").partition(": ")
            fields[name] = value
            continue
        if "event" in fields:
            data = json.loads(fields["data"])
            fit(SCHEMAS + SHAPES[fields["event"]], data)
            yield fields["event"], fields.get("id") and int(fields["id"]), data
        elif "id" in fields:
            yield None, int(fields["id"]), None
        fields = {}


def events_until(stream, seq):
    events = []
    for name, last, data in stream:
        if name == "update":
            events += data["events"]
            assert last == data["view"]["seq"]
            if last >= seq:
                return events
    raise AssertionError(f"The stream closed before event {seq}.")
