"""Holds replies to the spec, and more strictly than a client may: nothing unnamed gets through."""

import re
from functools import cache
from urllib.parse import urlsplit

import jsonschema_rs
import orjson

from service.http.problems import MEDIA_TYPE
from service.spec import build
from service.spec.json_schema import FALLBACK, KNOWN, SCHEMAS
from service.spec.operations import CODES, RAW_CONTENT

document = cache(build)

_NO_SUCH_OPERATION = {
    "content": {MEDIA_TYPE: {"schema": {"$ref": f"{SCHEMAS}Problem"}}},
    CODES: ["not-found", "method-not-allowed", "unauthenticated", "unavailable", "rate-limited"],
}


def hold(method, path, status, content_type, body):
    """Fails unless the spec documents this reply. `body` is its bytes, or its parsed JSON."""
    method, path = method.lower(), urlsplit(path).path.rstrip("/")
    if method == "options" or (path.startswith(("/docs/", "/web/")) and status < 400):
        return
    where = f"{method.upper()} {path} gave {status}"
    reply = _documented("get" if method == "head" else method, path, status)
    assert reply, f"{where}, which the spec does not list"
    content = reply.get("content") or reply.get(RAW_CONTENT)
    if not content:
        assert not body, f"{where} with a body, and the spec has none"
        return
    media_type = (content_type or "").partition(";")[0].strip()
    assert media_type in content, f"{where} as {media_type}, which the spec does not list"
    if method == "head" or not re.search(r"[/+]json$", media_type):
        return
    value = orjson.loads(body) if isinstance(body, bytes | str) else body
    fit(content[media_type]["schema"]["$ref"], value, where)
    if CODES in reply:
        assert value["code"] in reply[CODES], f"{where} {value['code']}: add it to `refuses`"
        assert value["status"] == status, f"{where}, but its body says {value['status']}"


def fit(pointer, value, where="The value"):
    if not _validator(pointer).is_valid(value):
        faults = "\n".join(_faults(pointer, value))
        raise AssertionError(f"{where}, which does not fit {pointer}:\n{faults}")


def resolved(node):
    if "$ref" not in node:
        return node
    _, _, kind, name = node["$ref"].split("/")
    return document()["components"][kind][name]


def _documented(method, path, status):
    for pattern, item in _paths():
        if method in item and pattern.fullmatch(path):
            return resolved(item[method]["responses"].get(str(status), {}))
    return _NO_SUCH_OPERATION if status >= 400 else None


@cache
def _paths():
    paths = document()["paths"].items()
    return [(re.compile(re.sub("{.*?}", "[^/]+", path.rstrip("/"))), item) for path, item in paths]


@cache
def _validator(pointer):
    schema = {"$ref": pointer, "components": {"schemas": _closed_schemas()}}
    return jsonschema_rs.Draft202012Validator(schema, validate_formats=True)


@cache
def _closed_schemas():
    return {name: _closed(each) for name, each in document()["components"]["schemas"].items()}


def _closed(node):
    if isinstance(node, list):
        return [_closed(item) for item in node]
    if not isinstance(node, dict):
        return node
    if FALLBACK in node:
        return False
    closed = {key: _closed(value) for key, value in node.items()}
    if node.get("type") == "object" and "properties" in node:
        closed.setdefault("additionalProperties", False)
    if KNOWN in node:
        closed["enum"] = [*node[KNOWN], None]
    return closed


def _faults(pointer, value):
    """Looks inside unions, whose own complaint is only that no member fits."""
    errors, leaves = list(_validator(pointer).iter_errors(value)), []
    while errors:
        error = errors.pop()
        if members := getattr(error.kind, "context", None):
            errors += min(members, key=_distance)
        else:
            leaves.append(f"  {'.'.join(map(str, error.instance_path))}: {error.message[:200]}")
    return leaves[:10]


def _distance(errors):
    """A member with another tag, or a null, is not the one that was meant."""
    signs = ("was expected", "False schema", 'is not of type "null"')
    return any(sign in error.message for error in errors for sign in signs), len(errors)
