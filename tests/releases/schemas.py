"""Compares a released JSON Schema with today's: a request may only widen, a reply only gain."""

LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
# Which of two values is the stricter cannot be told for these, so any change counts.
EXACT = ("pattern", "format", "multipleOf", "uniqueItems", "dependentRequired", "not")
UNSUPPORTED = ("allOf", "if", "contains", "patternProperties", "unevaluatedProperties")
ANYTHING = {}


def resolved(document, node):
    """Follows `$ref`s, and keeps any keywords beside them."""
    while "$ref" in node:
        target = document
        for step in node["$ref"].split("/")[1:]:
            target = target[step]
        node = target | {key: value for key, value in node.items() if key != "$ref"}
    return node


def members(document, schema):
    """Flattens unions and lists of types, into schemas of at most one type each."""
    if isinstance(schema, bool):
        return [ANYTHING] if schema else []
    schema = resolved(document, schema)
    for union in ("oneOf", "anyOf"):
        if union in schema:
            shared = {key: value for key, value in schema.items() if key != union}
            return [shared | one for each in schema[union] for one in members(document, each)]
    if isinstance(schema.get("type"), list):
        return [schema | {"type": each} for each in schema["type"]]
    return [schema]


def values(schema):
    """Returns the values that a schema lists, apart from null, or None if it lists none."""
    if "const" in schema:
        return [schema["const"]]
    listed = schema.get("enum", schema.get("x-extensible-enum"))
    return listed and [value for value in listed if value is not None]


class Comparison:
    """Compares the schemas of requests or, if `request` is false, those of replies."""

    def __init__(self, old_document, new_document, *, request):
        self.old_document, self.new_document, self.request = old_document, new_document, request
        self._compared = {}

    def losses(self, old, new):
        """Returns a line for each loss, which starts with the path to its field."""
        key = (repr(old), repr(new))
        if key not in self._compared:
            self._compared[key] = []  # ends the recursion of a schema that refers to itself
            self._compared[key] = list(self._union(old, new))
        return self._compared[key]

    def _union(self, old, new):
        before, after = members(self.old_document, old), members(self.new_document, new)
        for was in before:
            tags = self._tags(was)
            heirs = [now for now in after if self._same_type(was, now) and self._has(now, tags)]
            label = "".join(f"<{tag}>" for tag in tags.values())
            if not heirs:
                yield f"{label}: can no longer be {was.get('type', 'anything')}"
            elif was.get("type") != "null":
                fewest = min((list(self._member(was, now)) for now in heirs), key=len)
                yield from (label + loss for loss in fewest)
        if not self.request:
            for now in after:
                if not any(was.get("type") in (None, now.get("type")) for was in before):
                    yield f": may now be {now.get('type', 'anything')}"

    def _same_type(self, old, new):
        was, now = old.get("type"), new.get("type")
        if self.request:
            return now in (was, None) or (was, now) == ("integer", "number")
        return was in (now, None)

    def _tags(self, old):
        """Returns the constant fields, which tell the members of a union apart."""
        fields = old.get("properties", {}).items()
        fields = {name: resolved(self.old_document, each) for name, each in fields}
        return {name: each["const"] for name, each in fields.items() if "const" in each}

    def _has(self, new, tags):
        def allows(name, tag):
            field = members(self.new_document, new.get("properties", {}).get(name, False))
            return any(tag in (values(each) or [tag] * self.request) for each in field)

        return all(allows(name, tag) for name, tag in tags.items())

    def _member(self, old, new):
        yield from (f": uses {key}, which is not compared" for key in UNSUPPORTED if key in new)
        yield from self._values(old, new)
        yield from self._bounds(old, new)
        yield from self._fields(old, new)
        for key in ("items", "additionalProperties", "propertyNames"):
            if key in old or (self.request and key in new):
                found = self.losses(old.get(key, ANYTHING), new.get(key, ANYTHING))
                if self.request or old[key] is not False:
                    yield from (f"[{key}]{loss}" for loss in found)
        if self.request:
            for name, schema in new.get("dependentSchemas", {}).items():
                was = old.get("dependentSchemas", {}).get(name, ANYTHING)
                yield from (f"[with {name}]{loss}" for loss in self.losses(was, schema))

    def _values(self, old, new):
        was, now = values(old), values(new)
        if was and now:
            yield from (f": has lost the value {value!r}" for value in was if value not in now)
        elif now and self.request:
            yield f": is now limited to {now}"
        elif was and not self.request:
            yield ": no longer lists its values"
        if self.request and "default" in old and old["default"] != new.get("default"):
            yield ": has another default"

    def _bounds(self, old, new):
        """A request may not get a stricter bound, nor a reply lose one that clients rely on."""
        loose, strict = (new, old) if self.request else (old, new)
        for key in (*LOWER_BOUNDS, *UPPER_BOUNDS, *EXACT):
            if key not in loose or (key == "not" and not self.request):
                continue  # in a reply, `not` lists the known members of an open union, and grows
            if key not in strict or key in EXACT:
                kept = loose[key] == strict.get(key)
            else:
                kept = (
                    loose[key] <= strict[key] if key in LOWER_BOUNDS else loose[key] >= strict[key]
                )
            if not kept:
                yield f": {key} was {old.get(key)}, and is {new.get(key)}"

    def _fields(self, old, new):
        after = new.get("properties", {})
        for name, schema in old.get("properties", {}).items():
            if name in after:
                yield from (f".{name}{loss}" for loss in self.losses(schema, after[name]))
            else:
                yield f".{name}: is gone"
        was, now = set(old.get("required", ())), set(new.get("required", ()))
        if self.request:
            yield from (f".{name}: is now required" for name in sorted(now - was))
        else:
            yield from (f".{name}: may now be missing" for name in sorted(was - now))
