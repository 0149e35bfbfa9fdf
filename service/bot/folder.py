"""What a bot keeps on disk: its signing key, its receipts, and what a restart goes on with."""

from pathlib import Path
from typing import NamedTuple

import orjson

from events.proof.keyring import Keyring, KeysUnusable
from games.shapes import Json
from service.bot import BotError
from service.local.folder import try_lock


class Request(NamedTuple):
    """A join or a move. Sending it again changes nothing, and gets its receipt again."""

    action: str
    body: Json
    idempotency_key: str | None = None


class Seeking(NamedTuple):
    """How far `--seek` has got: the matches played on these terms, and the current seek."""

    terms: Json
    played: int
    idempotency_key: str
    seek: str | None = None
    match: str | None = None


class BotFolder:
    """One player's folder, which is locked for as long as this process runs."""

    def __init__(self, path: Path) -> None:
        self.receipts, self._requests = path / "receipts", path / "requests"
        self._seeking = path / "seeking.json"
        for folder in (path, self.receipts, self._requests):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._lock = (path / "lock").open("a")
        if not try_lock(self._lock):
            raise BotError(
                f"A bot is already playing from {path}. Give this one its own --name or token."
            )
        try:
            self.key = Keyring(path / "keys").current
        except KeysUnusable as error:
            raise BotError(f"{path}: {error} Put it back, or delete it for a new one.") from None

    def unfinished(self) -> list[str]:
        """Returns the matches in which a request was made, and whose end has not been seen."""
        return [file.stem for file in self._requests.glob("*.json")]

    def save_request(self, match: str, request: Request) -> None:
        """Saves a request that is about to be sent, so that a crash cannot lose its receipt."""
        _write(self._requests / f"{match}.json", request._asdict())

    def last_request(self, match: str) -> Request | None:
        saved = _read(self._requests / f"{match}.json")
        return Request(**saved) if saved else None

    def forget_request(self, match: str) -> None:
        (self._requests / f"{match}.json").unlink(missing_ok=True)

    def save_seeking(self, seeking: Seeking) -> None:
        _write(self._seeking, seeking._asdict())

    def seeking(self) -> Seeking | None:
        saved = _read(self._seeking)
        return Seeking(**saved) if saved else None

    def forget_seeking(self) -> None:
        self._seeking.unlink(missing_ok=True)

    def keep_receipt(self, match: str, receipt: Json) -> None:
        """Adds a line to the match's receipts, unless it is the last one there already."""
        line = orjson.dumps(receipt, option=orjson.OPT_SORT_KEYS | orjson.OPT_APPEND_NEWLINE)
        with (self.receipts / f"{match}.jsonl").open("a+b") as file:
            file.seek(0)
            kept = file.read()
            # A line that a crash cut off would make the whole file unreadable.
            if (whole := kept.rfind(b"\n") + 1) < len(kept):
                file.truncate(whole)
            if not kept.endswith(line, 0, whole):
                file.write(line)


def _write(path: Path, value: Json) -> None:
    partial = path.with_suffix(".partial")
    partial.write_bytes(orjson.dumps(value))
    partial.replace(path)


def _read(path: Path) -> Json | None:
    try:
        return dict(orjson.loads(path.read_bytes()))
    except (FileNotFoundError, ValueError):  # a power cut can leave it empty
        return None
