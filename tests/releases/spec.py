"""Finds what today's OpenAPI document has lost since a release."""

from tests.releases.schemas import ANYTHING, Comparison, resolved

METHODS = ("get", "put", "post", "delete", "patch", "head", "options")


def spec_losses(old, new):
    """Returns a line for each loss. Descriptions, examples, order and schemas' names are free."""
    documents, after = _Documents(old, new), _operations(new)
    found = []
    for name, operation in _operations(old).items():
        losses = documents.losses(operation, after[name]) if name in after else ["is gone"]
        found += [f"{name} {loss}" for loss in losses]
    return found


def _operations(document):
    """Returns each operation by method and path, with what it inherits filled in."""
    found = {}
    for path, item in document["paths"].items():
        for method in filter(item.__contains__, METHODS):
            listed = [*item.get("parameters", ()), *item[method].get("parameters", ())]
            listed = [resolved(document, each) for each in listed]
            found[f"{method.upper()} {path}"] = {
                "security": document.get("security"),
                **item[method],
                "parameters": {f"{each['in']} {each['name']}": each for each in listed},
            }
    return found


class _Documents:
    def __init__(self, old, new):
        self.old, self.new = old, new
        self.requests = Comparison(old, new, request=True)
        self.replies = Comparison(old, new, request=False)

    def losses(self, old, new):
        if old.get("operationId") != new.get("operationId"):
            yield "has another operationId, which renames it in generated clients"
        for way in old["security"] or [{}]:
            if way not in (new["security"] or [{}]):
                yield f"no longer takes the credentials {list(way)}"
        yield from self._parameters(old["parameters"], new["parameters"])
        yield from self._body(old.get("requestBody", {}), new.get("requestBody", {}))
        after = {str(status): reply for status, reply in new["responses"].items()}
        for status, reply in old["responses"].items():
            losses = self._reply(reply, after[status]) if status in after else ["is gone"]
            yield from (f"{status} {loss}" for loss in losses)

    def _parameters(self, old, new):
        for name, was in old.items():
            if name in new:
                losses = self.requests.losses(was["schema"], new[name]["schema"])
                yield from (name + loss for loss in losses)
            else:
                yield f"{name}: is gone"
        for name, now in new.items():
            if now.get("required") and not old.get(name, {}).get("required"):
                yield f"{name}: is now required"

    def _body(self, old, new):
        old, new = resolved(self.old, old), resolved(self.new, new)
        if new.get("required") and not old.get("required"):
            yield "body: is now required"
        yield from _content(self.requests, old.get("content", {}), new.get("content", {}))

    def _reply(self, old, new):
        old, new = resolved(self.old, old), resolved(self.new, new)
        for code in old.get("x-codes", ()):
            if code not in new.get("x-codes", ()):
                yield f"has lost the code {code}"
        for name, header in old.get("headers", {}).items():
            if name not in new.get("headers", {}):
                yield f"header {name}: is gone"
                continue
            was, now = resolved(self.old, header), resolved(self.new, new["headers"][name])
            if was.get("required") and not now.get("required"):
                yield f"header {name}: may now be missing"
            for loss in self.replies.losses(was["schema"], now["schema"]):
                yield f"header {name}{loss}"
        before, after = (each.get("content") or each.get("x-content", {}) for each in (old, new))
        yield from _content(self.replies, before, after)


def _content(comparison, old, new):
    for media_type, was in old.items():
        if media_type in new:
            schemas = (each.get("schema", ANYTHING) for each in (was, new[media_type]))
            yield from (f"body{loss}" for loss in comparison.losses(*schemas))
        else:
            yield f"{media_type}: is gone"
