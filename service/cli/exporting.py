"""Fetches finished matches from a server, in bulk."""

import json
import re
import time
from collections.abc import Iterator
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

import click

from service.cli.terminal import printable, progress, say

_TRIES, _TIMEOUT_SECONDS = 5, 60
_LARGEST_REPLY = 64 * 1024 * 1024


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--server", required=True, metavar="URL")
@click.option("--game")
@click.option("--player", metavar="ID")
@click.option("--opponent", metavar="ID", help="With --player.")
@click.option("--creator", metavar="ID")
@click.option("--tag")
@click.option("--finished-after", metavar="TIME", help="As in 2026-03-01T00:00:00Z.")
@click.option("--finished-before", metavar="TIME")
@click.option("--rated", type=click.Choice(["true", "false"]))
@click.option("--tournament", metavar="ID")
@click.option("--token", envvar="HUSTINGS_TOKEN", show_envvar=True, help="For private matches.")
def export(folder: Path, server: str, token: str | None, **filters: str | None) -> None:
    """Save finished matches as DIR/ID.jsonl. Run again, it fetches only what is new or changed."""
    if not server.startswith(("http://", "https://")):
        raise click.BadParameter("Must start with http:// or https://.", param_hint="--server")
    api = _Server(server, token)
    listed = dict(api.finished({name: value for name, value in filters.items() if value}))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        wanted = [match for match, seq in listed.items() if _saved_seq(folder, match) < seq]
        with progress("Fetching", len(wanted)) as advance:
            for match in wanted:
                partial = folder / f".{match}.part"
                partial.write_bytes(api.get(f"/v1/matches/{match}/export"))
                partial.replace(folder / f"{match}.jsonl")
                advance(1)
    except OSError as error:
        raise click.ClickException(f"Cannot write to {folder}: {error.strerror}.") from None
    say(f"Fetched {len(wanted)}; {len(listed) - len(wanted)} were already in {folder}.")


def _saved_seq(folder: Path, match: str) -> int:
    """Returns the saved export's last seq, or 0. A dispute can extend a finished match's log."""
    try:
        last = (folder / f"{match}.jsonl").read_bytes().rstrip().rpartition(b"\n")[2]
        return int(json.loads(last)["head"]["seq"])
    except (FileNotFoundError, ValueError, LookupError, TypeError):
        return 0


class _Server:
    def __init__(self, url: str, token: str | None) -> None:
        self._url, self._token = url.rstrip("/"), token

    def finished(self, filters: dict[str, str]) -> Iterator[tuple[str, int]]:
        """Yields the id and last seq of each finished match that passes the filters."""
        query = {**filters, "status": "finished", "limit": "500"}
        while query.get("cursor", True):
            try:
                page = json.loads(self.get(f"/v1/matches?{urlencode(query)}"))
                found = [(item["id"], int(item["seq"])) for item in page["items"]]
                # Ids become file names, so they must be safe as paths.
                if not all(re.fullmatch("[0-9a-z]{1,64}", match) for match, _ in found):
                    raise ValueError
                query["cursor"] = page["next"]
            except (ValueError, LookupError, TypeError):
                raise click.ClickException(f"{self._url} is not a Hustings server.") from None
            yield from found

    def get(self, path: str) -> bytes:
        """Returns the body at `path`, retrying temporary failures."""
        failures = 0
        while True:
            try:
                return self._get(path)
            except HTTPError as error:
                why, wait = _detail(error), error.headers.get("Retry-After", "")
                # A rate limit is not a failure, 502 to 504 are retried, and the rest are final.
                failures += {429: 0, 502: 1, 503: 1, 504: 1}.get(error.code, _TRIES)
            except (OSError, HTTPException, ValueError) as error:
                why, wait, failures = str(getattr(error, "reason", error)), "", failures + 1
            if failures >= _TRIES:
                raise click.ClickException(printable(f"Cannot read {self._url}{path}: {why}"))
            time.sleep(min(_TIMEOUT_SECONDS, int(wait)) if wait.isdecimal() else 0.5)

    def _get(self, path: str) -> bytes:
        request = Request(self._url + path)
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
