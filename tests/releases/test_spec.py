"""The spec keeps all that each release promised, and the check notices each kind of loss."""

import json
from functools import cache, reduce

import pytest

from tests.releases import frozen
from tests.releases.spec import spec_losses
from tests.service.contract import document as current

GONE = object()
MOVE = "paths /v1/matches/{match_id}/moves post"
LIST = "paths /v1/players get"
SCHEMAS = "components schemas"
# Release 1 told clients to wait for quotas that time does not restore.
CORRECTED = {
    f"POST /v1/{path} 429 header Retry-After: may now be missing"
    for path in (
        "me/tokens",
        *(f"matches/{{match_id}}/{part}" for part in ("join", "moves", "messages", "disputes")),
    )
}


@cache
def released(release=frozen.RELEASES[0]):
    return frozen.read(release, "openapi.yaml.gz")


def edited(path, value):
    """Returns release 1's spec with one change. `value` may be a function of the old value."""
    document = json.loads(json.dumps(released()))
    *steps, last = (int(step[1:]) if step[0] == "#" else step for step in path.split())
    parent = reduce(lambda node, step: node[step], steps, document)
    if value is GONE:
        del parent[last]
    else:
        parent[last] = value(parent[last]) if callable(value) else value
    return document


@pytest.mark.parametrize("release", frozen.RELEASES, ids=lambda release: release.name)
def test_the_spec_has_lost_nothing(release):
    allowed = CORRECTED if release.name == "1" else set()
    losses = [loss for loss in spec_losses(released(release), current()) if loss not in allowed]
    assert not losses, "\n".join(losses[:40])


def test_a_matchs_status_has_no_new_value():
    schemas = (each["components"]["schemas"] for each in (released(), current()))
    was, now = (each["OtherView"]["properties"]["status"]["x-extensible-enum"] for each in schemas)
    assert set(now) == set(was)


@pytest.mark.parametrize(
    ("path", "value", "loss"),
    [
        ("paths /v1/keys", GONE, "GET /v1/keys is gone"),
        (LIST, GONE, "GET /v1/players is gone"),
        (f"{LIST} operationId", "other", "another operationId"),
        (f"{LIST} security", [{"bearer": []}], "no longer takes the credentials"),
        (f"{LIST} parameters #0", GONE, "query limit: is gone"),
        (f"{LIST} parameters #0 required", True, "query limit: is now required"),
        (f"{LIST} parameters #0 schema maximum", 499, "maximum was 500"),
        (f"{LIST} parameters #0 schema default", 7, "another default"),
        (f"{MOVE} responses 409", GONE, "409 is gone"),
        (f"{MOVE} responses 201 headers Server-Time", GONE, "header Server-Time: is gone"),
        (f"{MOVE} responses 201 content", {}, "application/json: is gone"),
        ("components responses Forbidden x-codes", [], "lost the code forbidden"),
        (f"{SCHEMAS} NewToken properties name", GONE, ".name: is gone"),
        (f"{SCHEMAS} NewToken required", ["name"], ".name: is now required"),
        (f"{SCHEMAS} NewToken properties scope enum", ["play"], "lost the value 'read'"),
        (f"{SCHEMAS} NewToken properties name enum", ["a"], "is now limited"),
        (f"{SCHEMAS} NewToken properties name minLength", 2, "minLength was 1"),
        (f"{SCHEMAS} NewToken properties name pattern", "^a", "pattern was None"),
        (f"{SCHEMAS} NewToken allOf", [{"required": ["name"]}], "not compared"),
        (f"{SCHEMAS} NewRuling properties winners type", "array", "can no longer be null"),
        (f"{SCHEMAS} NewRuling properties winners items minimum", 1, "[items]: minimum was 0"),
        (f"{SCHEMAS} SeatRequest oneOf #3", GONE, "<link>: can no longer be"),
        (f"{SCHEMAS} CubiclesMoveRequest oneOf #1", GONE, "<bid>: can no longer be"),
        (f"{SCHEMAS} Receipt oneOf #2", GONE, "<refusal>: can no longer be"),
        (f"{SCHEMAS} CubiclesEffect oneOf #2", GONE, "<firm.founded>: can no longer be"),
        (f"{SCHEMAS} Clock properties bank_seconds", GONE, ".clock.bank_seconds: is gone"),
        (f"{SCHEMAS} Clock required", [], ".move_seconds: may now be missing"),
        (f"{SCHEMAS} Clock properties move_seconds type", "string", "no longer be integer"),
        (f"{SCHEMAS} Clock properties move_seconds type", ["integer", "null"], "may now be null"),
        (f"{SCHEMAS} Clock properties move_seconds minimum", GONE, "minimum was 1"),
        (f"{SCHEMAS} Ruling properties remedy x-extensible-enum #1", GONE, "lost the value 'void'"),
    ],
)
def test_a_loss_is_found(path, value, loss):
    assert loss in "\n".join(spec_losses(released(), edited(path, value)))


NEW_MEMBER = {"type": "object", "properties": {"type": {"type": "string", "const": "new"}}}


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (f"{LIST} parameters", lambda old: [{"in": "query", "name": "q", "schema": {}}, *old]),
        (f"{LIST} parameters #0 schema maximum", 501),
        (f"{SCHEMAS} NewToken properties expires", {"type": "string"}),
        (f"{SCHEMAS} NewToken properties scope enum", ["delegate", "read", "play"]),
        (f"{SCHEMAS} NewRuling required", ["verdict"]),
        (f"{SCHEMAS} Clock properties paused", {"type": "boolean"}),
        (f"{SCHEMAS} Clock", lambda old: old | {"title": "A clock", "description": "Reworded."}),
        (f"{SCHEMAS} Event oneOf", lambda old: [NEW_MEMBER, *reversed(old)]),
        (f"{SCHEMAS} CubiclesMoveRequest oneOf", lambda old: [NEW_MEMBER, *old]),
        (f"{SCHEMAS} OtherEvent properties type not enum", lambda old: [*old, "new"]),
        (
            f"{SCHEMAS} Clock properties forfeit_after",
            {"anyOf": [{"type": "null"}, {"type": "integer", "minimum": 1}]},
        ),
    ],
)
def test_a_gain_or_a_rewording_passes(path, value):
    assert spec_losses(released(), edited(path, value)) == []
