"""A client of the few routes that a mirror reads."""

import json
import re
import time
from collections.abc import Iterator
from http.client import HTTPException
from typing import Any, TypeVar
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

T = TypeVar("T")

_TRIES, _TIMEOUT_SECONDS = 5, 60
_LARGEST_REPLY = 64 * 1024 * 1024


class ServerError(Exception):
    """The server cannot be read. The message may hold its words."""


class Absent(ServerError):
    """It has no such route or match, or says that the match is not over."""


def is_safe_id(text: str) -> bool:
    """Whether an id from a server is safe to use as a file's name."""
    return re.fullmatch("[0-9a-z]{1,64}", text) is not None


class Server:
    def __init__(self, url: str, token: str | None) -> None:
        self.url, self._token = url.rstrip("/"), token

    def finished(self, filters: dict[str, str]) -> Iterator[tuple[str, int]]:
        """Yields the id and last seq of each finished match that passes the filters."""
        query = {**filters, "status": "finished", "limit": "500"}
        while query.get("cursor", True):
            try:
                page = json.loads(self.get(f"/v1/matches?{urlencode(query)}"))
                found = [(item["id"], int(item["seq"])) for item in page["items"]]
                if not all(is_safe_id(match) for match, _ in found):
                    raise ValueError
                query["cursor"] = page["next"]
            except (ValueError, LookupError, TypeError):
                raise self.not_hustings() from None
            yield from found

    def entries(self, first: int, stop: int) -> Iterator[Any]:
        """Yields the ledger's entries from `first` to before `stop`, or as many as it gives."""
        while first < stop:
            page = self.json(
                f"/v1/ledger?from={first}&limit={min(500, stop - first)}", "items", list
            )
            yield from page[: stop - first]
            first += len(page) or stop

    def json(self, path: str, field: str, kind: type[T]) -> T:
        """Returns one field of a reply."""
        try:
            if isinstance(value := json.loads(self.get(path))[field], kind):
                return value
        except (ValueError, LookupError, TypeError):
            pass
        raise self.not_hustings()

    def not_hustings(self) -> ServerError:
        return ServerError(f"{self.url} is not a Hustings server.")

    def get(self, path: str) -> bytes:
        """Returns the body at `path`, retrying temporary failures. Raises ServerError."""
        failures = 0
        while True:
            try:
                return self._get(path)
            except HTTPError as error:
                why, wait = _detail(error), error.headers.get("Retry-After", "")
                if error.code in (404, 409):
                    raise Absent(f"Cannot read {self.url}{path}: {why}") from None
                # A rate limit is not a failure, 502 to 504 are retried, and the rest are final.
                failures += {429: 0, 502: 1, 503: 1, 504: 1}.get(error.code, _TRIES)
            except (OSError, HTTPException, ValueError) as error:
                why, wait, failures = str(getattr(error, "reason", error)), "", failures + 1
            if failures >= _TRIES:
                raise ServerError(f"Cannot read {self.url}{path}: {why}")
            time.sleep(min(_TIMEOUT_SECONDS, int(wait)) if wait.isdecimal() else 0.5)

    def _get(self, path: str) -> bytes:
        request = Request(self.url + path)
        if self._token:
            request.add_unredirected_header("Authorization", f"Bearer {self._token.strip()}")
        with urlopen(request, timeout=_TIMEOUT_SECONDS) as reply:
            body: bytes = reply.read(_LARGEST_REPLY)
            if reply.length or reply.read(1):
                raise HTTPException("the reply is cut off, or too large")
        return body


def _detail(error: HTTPError) -> str:
    try:
        return str(json.loads(error.read(65536))["detail"])
    except (OSError, ValueError, LookupError, TypeError):
        return f"status {error.code}"
