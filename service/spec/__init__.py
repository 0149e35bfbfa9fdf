"""The OpenAPI document, made from the routes and the registered games.

A new route needs a docstring, `routes.response` and, for its own errors, `refuses`. A new reply
shape is an entry in `replies` or `log`, with one in `examples`. A new game needs nothing.
"""

from service.spec.document import build, to_yaml

__all__ = ["build", "to_yaml"]
