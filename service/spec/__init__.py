"""The OpenAPI document, made from the routes and the registered games.

A new route needs a docstring, `routes.response` with its reply's class and, for its own errors,
`refuses`. A new reply needs an entry in `examples`. A new field, event type or game needs nothing.
"""

from service.spec.document import build, to_yaml

__all__ = ["build", "to_yaml"]
