"""An HTTP client that sends each request until the server has answered it."""

import itertools
import random
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import urlencode

import orjson
import urllib3

from games.shapes import Json
from service.bot import BotError
from service.cli.terminal import say

# How long a reply may take, beyond any `wait`.
_REPLY_SECONDS = 5
# A stream has a comment at least every 10 seconds.
_SILENCE_SECONDS = 15
# A server that has never answered is given up after this long. One that has is never given up.
START_SECONDS = 30
# Fewer failures in a row than this are not worth a line.
_FAILURES_TO_REPORT = 4
_KEPT_CONNECTIONS = 256
# Apart from the `random` module, which an author may have seeded.
_JITTER = random.Random()


class Reply(NamedTuple):
    """A final answer: a success, or a problem that waiting will not mend."""

    status: int
    body: Json

    @property
    def code(self) -> str | None:
        """The problem's code, or None for a success."""
        return str(self.body["code"]) if self.status >= 400 else None

    @property
    def detail(self) -> str:
        return str(self.body.get("detail"))


class _TryAgain(Exception):
    def __init__(self, why: object, seconds: int = 0) -> None:
        super().__init__(why)
        self.seconds = seconds


class Api:
    """Every request that is given to it must be safe to repeat. Threads can share one."""

    def __init__(self, url: str) -> None:
        self.url = url.rstrip("/")
        self._pool = urllib3.PoolManager(maxsize=_KEPT_CONNECTIONS, retries=False)
        self._headers = {"Content-Type": "application/json"}
        self._has_answered = self._is_down = False

    def use_token(self, token: str) -> None:
        if not (token.isascii() and token.isprintable()):
            raise BotError("That is not a token. One is a single word that starts with hst_.")
        self._headers["Authorization"] = f"Bearer {token}"

    def get(self, path: str, **query: Any) -> Reply:
        return self.request("GET", path, **query)

    def request(
        self, method: str, path: str, body: Json | None = None, key: str | None = None, **query: Any
    ) -> Reply:
        """Sends a request, with an idempotency `key` if one is given, until it is answered.

        Raises BotError if the token is refused, or if the server has never answered.
        """
        began = time.monotonic()
        for failures in itertools.count(1):
            try:
                reply = self._send(method, path, body, key, query)
                break
            except _TryAgain as error:
                if not self._has_answered and time.monotonic() - began > START_SECONDS:
                    raise BotError(f"No answer from {self.url}: {error}") from None
                if failures >= _FAILURES_TO_REPORT and not self._is_down:
                    self._is_down = True
                    say(f"Waiting for {self.url}: {error}", err=True)
                time.sleep(error.seconds or _pause(failures))
        if self._is_down:
            self._is_down = False
            say(f"{self.url} answers again.", err=True)
        if reply.code == "unauthenticated":
            raise BotError(f"{self.url} refuses the token. {reply.detail}")
        return reply

    def send_once(self, method: str, path: str) -> None:
        """Sends a request with no body, and does not mind if it fails."""
        with suppress(_TryAgain):
            self._send(method, path, None, None, {})

    def follow(self, path: str) -> Iterator[tuple[str, Any]]:
        """Yields the name and data of each server-sent event, connecting again without end."""
        failures = 0
        while True:
            with suppress(urllib3.exceptions.HTTPError, ValueError):
                for event in self._events(path):
                    failures = 0
                    yield event
            failures += 1
            time.sleep(_pause(failures))
            self.get("/me")  # waits out an outage, and finds a revoked token

    def _events(self, path: str) -> Iterator[tuple[str, Any]]:
        name = b""
        with self._pool.request(
            "GET",
            f"{self.url}/v1{path}",
            headers=self._headers,
            timeout=_SILENCE_SECONDS,
            preload_content=False,
        ) as response:
            for line in response:
                field, _, value = line.strip().partition(b": ")
                if field == b"event":
                    name = value
                elif field == b"data":
                    yield name.decode(), orjson.loads(value)

    def _send(
        self, method: str, path: str, body: Json | None, key: str | None, query: Json
    ) -> Reply:
        try:
            response = self._pool.request(
                method,
                f"{self.url}/v1{path}{'?' * bool(query)}{urlencode(query)}",
                body=None if body is None else orjson.dumps(body),
                headers=self._headers | ({"Idempotency-Key": key} if key else {}),
                timeout=urllib3.Timeout(
                    connect=_REPLY_SECONDS, read=_REPLY_SECONDS + query.get("wait", 0)
                ),
            )
        except urllib3.exceptions.HTTPError as error:
            raise _TryAgain(error.__cause__ or error) from None
        reply, after = _parsed(response), response.headers.get("Retry-After", "")
        if reply is None and response.status < 500 and not self._has_answered:
            raise BotError(f"{self.url} is not a Hustings server (status {response.status}).")
        if reply is None:  # as from a proxy whose server is away
            raise _TryAgain(f"status {response.status}")
        self._has_answered = True
        if reply.status >= 500 or after.isdecimal():
            raise _TryAgain(reply.detail, int(after) if after.isdecimal() else 0)
        return reply


def _parsed(response: urllib3.BaseHTTPResponse) -> Reply | None:
    """Returns the reply, or None if it is not one that Hustings sends."""
    if response.status == 204:
        return Reply(response.status, {})
    with suppress(ValueError):
        body = orjson.loads(response.data)
        if isinstance(body, dict) and (response.status < 300 or "code" in body):
            return Reply(response.status, body)
    return None


def _pause(failures: int) -> float:
    """Doubles up to a second. It varies, so that many matches do not retry together."""
    return _JITTER.uniform(0.5, 1) * min(1, 0.02 * 2.0 ** min(failures, 10))
