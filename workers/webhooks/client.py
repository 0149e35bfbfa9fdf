"""Makes one signed HTTP request for a webhook, within its bounds."""

import socket
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime
from functools import partial
from ipaddress import ip_address
from typing import NamedTuple

import aiohttp
from standardwebhooks import Webhook as Signer
from yarl import URL

from workers.webhooks.addresses import Networks, may_call

TIMEOUT_SECONDS = 10
_MOST_HEADERS, _LONGEST_HEADER = 64, 4096
_NOT_ALLOWED = "The address is not a public one, or is not called by HTTPS."
# The first that fits is given. A library's own message can quote the receiver, or the network.
_CAUSES: dict[type[Exception], str] = {
    TimeoutError: f"There was no reply within {TIMEOUT_SECONDS} seconds.",
    aiohttp.ClientConnectorDNSError: "The host's name could not be looked up.",
    aiohttp.ClientSSLError: "The TLS certificate or handshake was not accepted.",
    aiohttp.ClientConnectorError: "No connection could be made.",
    aiohttp.ClientResponseError: "The reply was not HTTP, or its headers were too large.",
    Exception: "The connection failed.",
}


class Reply(NamedTuple):
    """A status, or why there is none."""

    status: int | None
    error: str | None = None


class WebhookClient:
    def __init__(self, sessions: Mapping[str, aiohttp.ClientSession]) -> None:
        self._sessions = sessions

    async def post(self, url: str, secret: str, message_id: str, body: bytes) -> Reply:
        """Sends a body, signed as Standard Webhooks specifies. The reply's body is never read."""
        now = datetime.now(UTC)
        headers = {
            "content-type": "application/json",
            "user-agent": "Hustings",
            "webhook-id": message_id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": Signer(secret).sign(message_id, now, body),
        }
        try:
            session = self._sessions[URL(url).scheme]
            async with session.post(
                url, data=body, headers=headers, allow_redirects=False
            ) as reply:
                return Reply(reply.status)
        except (aiohttp.ClientError, OSError, ValueError) as error:
            if _NOT_ALLOWED in str(error):
                return Reply(None, _NOT_ALLOWED)
            return Reply(None, next(v for kind, v in _CAUSES.items() if isinstance(error, kind)))


@asynccontextmanager
async def webhook_client(networks: Networks) -> AsyncIterator[WebhookClient]:
    async with AsyncExitStack() as stack:
        # The default resolver has a few threads, which slow name servers could use up.
        resolver = aiohttp.AsyncResolver()
        stack.push_async_callback(resolver.close)
        sessions = {}
        for scheme in ("http", "https"):
            connector = aiohttp.TCPConnector(
                resolver=resolver,
                socket_factory=partial(_checked_socket, scheme, networks),
                limit=0,
                force_close=True,
            )
            session = aiohttp.ClientSession(
                connector=connector,
                timeout=aiohttp.ClientTimeout(total=TIMEOUT_SECONDS),
                cookie_jar=aiohttp.DummyCookieJar(),
                auto_decompress=False,
                max_headers=_MOST_HEADERS,
                max_field_size=_LONGEST_HEADER,
            )
            sessions[scheme] = await stack.enter_async_context(session)
        yield WebhookClient(sessions)


def _checked_socket(scheme: str, networks: Networks, info: aiohttp.AddrInfoType) -> socket.socket:
    """Checks the very address that is about to be connected to, so no second lookup can differ."""
    family, kind, protocol, _, (host, *_) = info
    if not may_call(ip_address(host), scheme, networks):
        raise PermissionError(0, _NOT_ALLOWED)
    return socket.socket(family, kind, protocol)
