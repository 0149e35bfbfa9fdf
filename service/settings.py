"""Every setting: its environment variable, how it is read, and its default."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Self, TypeVar

from platformdirs import user_data_path

T = TypeVar("T")


class SettingsError(ValueError):
    """A setting has a value that cannot be used. The message is one line, for the operator."""


def _setting(variable: str, read: Callable[[str], T], default: T, *, secret: bool = False) -> T:
    about = {"variable": variable, "read": read, "secret": secret}
    return field(default=default, repr=not secret, metadata=about)


def _between(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and low <= int(text) <= high):
            raise ValueError(f"a whole number from {low} to {high}")
        return int(text)

    return read


def _one_of(*words: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if text.lower() not in words:
            raise ValueError(f"one of {', '.join(words)}")
        return text.lower()

    return read


def _url(text: str) -> str:
    if not text.startswith(("redis://", "rediss://", "unix://")):
        raise ValueError("a URL that starts with redis://, rediss:// or unix://")
    return text


def _folder(text: str) -> Path:
    try:
        return Path(text).expanduser().resolve()
    except RuntimeError:
        raise ValueError("the path of a folder") from None


_LEVELS = _one_of("debug", "info", "warning", "error")


@dataclass(frozen=True, kw_only=True)
class Settings:
    # Empty until the data folder's own Redis has been found or started.
    redis_url: str = _setting("REDIS_URL", _url, "", secret=True)
    queue_url: str = _setting("HUSTINGS_QUEUE_URL", _url, "", secret=True)
    data: Path = _setting("HUSTINGS_DATA", _folder, user_data_path("hustings"))
    partitions: int = _setting("HUSTINGS_PARTITIONS", _between(1, 256), 16)
    host: str = _setting("HUSTINGS_HOST", str, "127.0.0.1")
    port: int = _setting("HUSTINGS_PORT", _between(0, 65535), 8000)
    web_workers: int = _setting("HUSTINGS_WEB_WORKERS", _between(1, 256), 2)
    bot_workers: int = _setting("HUSTINGS_BOT_WORKERS", _between(1, 256), 2)
    log_level: str = _setting("HUSTINGS_LOG_LEVEL", _LEVELS, "info")
    log_format: str = _setting("HUSTINGS_LOG_FORMAT", _one_of("text", "json"), "text")

    def __post_init__(self) -> None:
        if not self.queue_url:
            object.__setattr__(self, "queue_url", self.redis_url)

    @classmethod
    def from_environment(
        cls, environment: Mapping[str, str] = os.environ, /, **flags: object
    ) -> Self:
        """Reads every setting. A flag that is not None wins; an empty variable counts as unset."""
        values = {}
        for each in fields(cls):
            source, text = each.metadata["variable"], environment.get(each.metadata["variable"])
            if flags.get(each.name) is not None:
                source, text = f"--{each.name.replace('_', '-')}", str(flags[each.name])
            if text:
                values[each.name] = _read(each.metadata, source, text)
        return cls(**values)

    def environment(self) -> dict[str, str]:
        """The variables from which another process reads these same settings."""
        return {each.metadata["variable"]: str(getattr(self, each.name)) for each in fields(self)}


def _read(about: Mapping[str, Any], source: str, text: str) -> Any:
    try:
        return about["read"](text)
    except ValueError as wanted:
        given = "" if about["secret"] else f", not {text!r}"
        raise SettingsError(f"{source} must be {wanted}{given}.") from None
