"""What each problem code means, and which fields always come with it."""

from collections.abc import Sequence

from events.problem import Code
from games.shapes import Json
from service.http.bodies import DEEPEST_NESTING, LARGEST_BODY
from service.http.problems import STATUS

MEANING: dict[Code, str] = {
    "malformed": f"The body is not JSON, or is nested more than {DEEPEST_NESTING} deep.",
    "unauthenticated": "The token is not known, or there is none where one is needed.",
    "forbidden": "This is not yours to do or to see.",
    "not-found": "There is no such thing, or it is private.",
    "method-not-allowed": "The route does not take this method. `Allow` lists those that it does.",
    "decision-closed": "The decision can no longer be answered. `why` gives the reason.",
    "offer-closed": "The offer is no longer open to you.",
    "seat-taken": "The seat is not free. If you hold one, your join's `receipt` comes again.",
    "name-taken": "Another player has this name, or one too like it.",
    "wrong-status": "The match, or your seat, is not in a state that allows this.",
    "in-progress": "The first try with this idempotency key is still running.",
    "too-large": f"The body is over {LARGEST_BODY // 1024} KB.",
    "invalid": "A field is unknown, missing or wrong. `errors` names each.",
    "key-reused": "This idempotency key came with another request.",
    "illegal-move": "The move is against the `rule` cited. Nothing has changed.",
    "rate-limited": "A limit is reached. Wait for `Retry-After`; with none, waiting will not help.",
    "internal": "The server has a fault.",
    "unavailable": (
        "A part of the service does not answer. A POST may have taken effect, so repeat it only if "
        "it is a move with a `decision`, or has an `Idempotency-Key`."
    ),
}

_ALWAYS_ADDS: dict[Code, list[str]] = {
    "invalid": ["errors"],
    "illegal-move": ["rule", "seq", "receipt"],
    "decision-closed": ["why", "seq", "receipt"],
    "offer-closed": ["seq", "receipt"],
}


def with_codes(problem: Json) -> Json:
    """Returns the schema of a problem, with what each code means and requires."""
    by_code = [
        {"if": {"properties": {"code": {"const": code}}}, "then": {"required": added}}
        for code, added in _ALWAYS_ADDS.items()
    ]
    return problem | {
        "description": f"{problem['description']}\n\n{explained(list(STATUS))}",
        # Under `dependentSchemas`, validators apply these while generators make one plain type.
        "dependentSchemas": {"code": {"allOf": by_code}},
    }


def explained(codes: Sequence[Code]) -> str:
    return "\n".join(f"- `{code}` ({STATUS[code]}): {MEANING[code]}" for code in codes)
