"""Describes the Python that is offered to other programs, and finds what it has lost.

A description maps a path, such as `events.match:Match.seat_of`, to the parameters of a function or
a class, such as `(self, player)`. A parameter with a default ends in `=`. Other names map to "".
"""

import ast
import dis
import inspect
import pkgutil
import re

# Every public name in these is offered, and in every module of `games`.
MODULES = ("events.verify.report", "service.app", "service.settings", "service.wiring")
NAMES = (
    "events.match:Match",
    "events.store:Store",
    "events.verify.reading:Export",
    "events.verify.reading:Unreadable",
    "events.verify.reading:read_export",
    "events.verify.reading:read_keys",
    "events.verify.reading:read_receipts",
    "service.cli:main",
)
# These classes offer only some of their members. The others hold or take internal objects.
ONLY = {
    "events.store:Store": {
        *("url", "redis", "partitions", "new_match_id", "is_match_id"),
        *("check", "fullness", "warnings"),
    },
    "service.wiring:Hustings": {"settings", "store", "stop", "start_serving", "run", "close"},
}
ABSTRACT = "abstract "


def describe():
    """Describes all that is offered now."""
    games = pkgutil.walk_packages(pkgutil.resolve_name("games").__path__, "games.")
    modules = (*MODULES, *(each.name for each in games))
    paths = {f"{module}:{name}" for module in modules for name in _defined_in(module)}
    return describe_names(paths.union(NAMES))


def describe_names(paths):
    """Describes each of these functions, classes and constants that can be imported."""
    found = {}
    for path in sorted(paths):
        try:
            value = pkgutil.resolve_name(path)
        except (ImportError, AttributeError):
            continue
        found[path] = _parameters(value)
        members = _members(value) if inspect.isclass(value) else {}
        for name in sorted(members.keys() & ONLY.get(path, members)):
            found[f"{path}.{name}"] = members[name]
    return found


def _defined_in(module_name):
    """Returns the public names that a module defines, or lists in `__all__`."""
    module = pkgutil.resolve_name(module_name)
    names = set(getattr(module, "__all__", ()))
    for statement in ast.parse(inspect.getsource(module)).body:
        match statement:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                names.add(name)
            case ast.Assign(targets=[target]) | ast.AnnAssign(target=target):
                names |= {each.id for each in ast.walk(target) if isinstance(each, ast.Name)}
    return [name for name in names if not name.startswith("_")]


def _members(cls):
    """Describes a class's public methods and attributes, with those that `__init__` sets."""
    names = set()
    for base in filter(_is_ours, cls.__mro__):
        names |= {*vars(base), *inspect.get_annotations(base)}
        if inspect.isfunction(init := vars(base).get("__init__")):
            names |= {i.argval for i in dis.get_instructions(init) if i.opname == "STORE_ATTR"}
    abstract = getattr(cls, "__abstractmethods__", ())
    return {
        name: ABSTRACT * (name in abstract) + _parameters(getattr(cls, name, None))
        for name in names
        if not name.startswith("_")
    }


def _is_ours(value):
    return re.match(r"(games|events|service)\.", getattr(value, "__module__", None) or "")


def _parameters(value):
    if not ((inspect.isroutine(value) or inspect.isclass(value)) and _is_ours(value)):
        return ""
    # The signatures of TypedDicts and Protocols are Python's own, and differ between its versions.
    if inspect.isclass(value) and (issubclass(value, dict) or vars(value).get("_is_protocol")):
        return ""
    try:
        parameters = inspect.signature(value).parameters.values()
    except (TypeError, ValueError):  # a cached property, or an exception with no `__init__`
        return ""
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else 0)
        for each in parameters
    ]
    return str(inspect.Signature(bare)).replace("=0", "=")


def python_losses(old):
    """Yields a line for each way in which a program that worked might now fail."""
    new = describe_names(path for path in old if "." not in path.partition(":")[2])
    for path, was in old.items():
        losses = parameter_losses(was, new[path]) if path in new else ["is gone"]
        yield from (f"{path}: {loss}" for loss in losses)
    for path, now in new.items():
        if now.startswith(ABSTRACT) and not old.get(path, "").startswith(ABSTRACT):
            yield f"{path}: must now be written by every subclass"


def parameter_losses(old, new):
    """Yields a line for each way in which a call that fitted `old` might not fit `new`."""
    if "(" not in old:
        return
    if "(" not in new:
        yield "is no longer a function or a class"
        return
    (old_order, old_required), (new_order, new_required) = _parsed(old), _parsed(new)
    for name in old_required:
        if name not in new_required:
            yield f"no longer takes {name}"
        elif name in old_order and new_order[old_order.index(name) :][:1] != [name]:
            yield f"takes {name} in another position"
    for name, required in new_required.items():
        if required and not old_required.get(name):
            yield f"now requires {name}"


def _parsed(parameters):
    """Returns the names that may be passed by position, and whether each name is required."""
    text = parameters.removeprefix(ABSTRACT)
    order = re.findall(r"\w+", text.partition("*")[0])
    found = re.findall(r"(\**\w+)(=?)", text)
    return order, {name: not (default or name.startswith("*")) for name, default in found}
