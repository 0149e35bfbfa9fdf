"""Every setting: its environment variable, how it is read, and its default."""

import ipaddress
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

from platformdirs import user_data_path

from workers.bots.defaults import DEFAULT_BUDGET

T = TypeVar("T")


class SettingsError(ValueError):
    """A setting has a value that cannot be used. The message is one line, for the operator."""


class Rate(NamedTuple):
    """A rate limit: at most `most` uses in each window of `seconds`."""

    most: int
    seconds: int

    def __str__(self) -> str:
        return f"{self.most}/{self.seconds}"


class Networks(tuple[ipaddress.IPv4Network | ipaddress.IPv6Network, ...]):
    def __str__(self) -> str:
        return ",".join(map(str, self))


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
    if not re.match(r"(rediss?(\+sentinel)?|unix)://", text):
        raise ValueError("a URL that starts with redis://, rediss://, redis+sentinel:// or unix://")
    return text


def _archive_url(text: str) -> str:
    if not re.match("sqlite:///.|postgres(ql)?://", text):
        raise ValueError("sqlite:///PATH, or a URL that starts with postgresql://")
    return text


def _rate(text: str) -> Rate:
    if not re.fullmatch("[1-9][0-9]{0,8}/[1-9][0-9]{0,5}", text):
        raise ValueError("a count and a number of seconds, as in 3000/10")
    return Rate(*map(int, text.split("/")))


def _networks(text: str) -> Networks:
    try:
        return Networks(ipaddress.ip_network(each.strip()) for each in text.split(","))
    except ValueError:
        raise ValueError("CIDR blocks separated by commas, as in 10.1.0.0/16,fd00::/8") from None


def _folder(text: str) -> Path:
    try:
        return Path(text).expanduser().resolve()
    except RuntimeError:
        raise ValueError("the path of a folder") from None


_LEVELS = _one_of("debug", "info", "warning", "error")
_NO_NETWORKS = Networks()
_QUOTA = _between(1, 10**9)
# Stands for an account rate that is not set, so that raising the token rate raises both.
_TWICE_THE_TOKENS = Rate(0, 0)


@dataclass(frozen=True, kw_only=True)
class Settings:
    # Empty until the data folder's own Redis has been found or started.
    redis_url: str = _setting("REDIS_URL", _url, "", secret=True)
    queue_url: str = _setting("HUSTINGS_QUEUE_URL", _url, "", secret=True)
    # Empty for no archive, or until the data folder's own has been chosen along with its Redis.
    archive_url: str = _setting("HUSTINGS_ARCHIVE_URL", _archive_url, "", secret=True)
    archive_after: int = _setting("HUSTINGS_ARCHIVE_AFTER", _between(0, 10**9), 3600)
    data: Path = _setting("HUSTINGS_DATA", _folder, user_data_path("hustings"))
    partitions: int = _setting("HUSTINGS_PARTITIONS", _between(1, 256), 16)
    replicas: int = _setting("HUSTINGS_REPLICAS", _between(0, 9), 0)
    host: str = _setting("HUSTINGS_HOST", str, "127.0.0.1")
    port: int = _setting("HUSTINGS_PORT", _between(0, 65535), 8000)
    web_workers: int = _setting("HUSTINGS_WEB_WORKERS", _between(1, 256), 2)
    bot_workers: int = _setting("HUSTINGS_BOT_WORKERS", _between(1, 256), 2)
    search_budget: int = _setting("HUSTINGS_SEARCH_BUDGET", _between(1, 10**6), DEFAULT_BUDGET)
    waiting_seconds: int = _setting("HUSTINGS_WAITING_SECONDS", _between(1, 10**9), 30 * 86_400)
    seek_seconds: int = _setting("HUSTINGS_SEEK_SECONDS", _between(1, 30 * 86_400), 60)
    seek_join_seconds: int = _setting("HUSTINGS_SEEK_JOIN_SECONDS", _between(1, 86_400), 60)
    proxies: int = _setting("HUSTINGS_PROXIES", _between(0, 9), 0)
    sign_up: str = _setting("HUSTINGS_SIGN_UP", _one_of("open", "closed"), "open")
    rate_limits: str = _setting("HUSTINGS_RATE_LIMITS", _one_of("on", "off"), "on")
    token_rate: Rate = _setting("HUSTINGS_TOKEN_RATE", _rate, Rate(5000, 10))
    account_rate: Rate = _setting("HUSTINGS_ACCOUNT_RATE", _rate, _TWICE_THE_TOKENS)
    address_rate: Rate = _setting("HUSTINGS_ADDRESS_RATE", _rate, Rate(600, 10))
    sign_up_rate: Rate = _setting("HUSTINGS_SIGN_UP_RATE", _rate, Rate(60, 60))
    sign_in_rate: Rate = _setting("HUSTINGS_SIGN_IN_RATE", _rate, Rate(60, 60))
    wrong_password_rate: Rate = _setting("HUSTINGS_WRONG_PASSWORD_RATE", _rate, Rate(10, 900))
    grant_rate: Rate = _setting("HUSTINGS_GRANT_RATE", _rate, Rate(120, 60))
    daily_sign_ups: int = _setting("HUSTINGS_DAILY_SIGN_UPS", _QUOTA, 2000)
    daily_matches: int = _setting("HUSTINGS_DAILY_MATCHES", _QUOTA, 100_000)
    daily_analyses: int = _setting("HUSTINGS_DAILY_ANALYSES", _QUOTA, 100)
    daily_kb: int = _setting("HUSTINGS_DAILY_KB", _QUOTA, 32_768)
    busy_percent: int = _setting("HUSTINGS_BUSY_PERCENT", _between(1, 100), 40)
    open_requests: int = _setting("HUSTINGS_OPEN_REQUESTS", _QUOTA, 500)
    live_matches: int = _setting("HUSTINGS_LIVE_MATCHES", _QUOTA, 200)
    open_streams: int = _setting("HUSTINGS_OPEN_STREAMS", _QUOTA, 200)
    open_invitations: int = _setting("HUSTINGS_OPEN_INVITATIONS", _QUOTA, 25)
    open_seeks: int = _setting("HUSTINGS_OPEN_SEEKS", _QUOTA, 50)
    blocks: int = _setting("HUSTINGS_BLOCKS", _QUOTA, 1000)
    joins: int = _setting("HUSTINGS_JOINS", _QUOTA, 20)
    proposals: int = _setting("HUSTINGS_PROPOSALS", _QUOTA, 100)
    messages: int = _setting("HUSTINGS_MESSAGES", _QUOTA, 1000)
    disputes: int = _setting("HUSTINGS_DISPUTES", _QUOTA, 10)
    dispute_replies: int = _setting("HUSTINGS_DISPUTE_REPLIES", _QUOTA, 5)
    tokens: int = _setting("HUSTINGS_TOKENS", _QUOTA, 50)
    webhooks: int = _setting("HUSTINGS_WEBHOOKS", _QUOTA, 20)
    tournaments: int = _setting("HUSTINGS_TOURNAMENTS", _QUOTA, 50)
    webhook_networks: Networks = _setting("HUSTINGS_WEBHOOK_NETWORKS", _networks, _NO_NETWORKS)
    log_level: str = _setting("HUSTINGS_LOG_LEVEL", _LEVELS, "info")
    log_format: str = _setting("HUSTINGS_LOG_FORMAT", _one_of("auto", "text", "json"), "auto")
    access_log: str = _setting("HUSTINGS_ACCESS_LOG", _one_of("on", "off"), "off")
    metrics_token: str = _setting("HUSTINGS_METRICS_TOKEN", str, "", secret=True)
    memory_mb: int = _setting("HUSTINGS_MEMORY_MB", _between(0, 10**9), 0)

    def __post_init__(self) -> None:
        if self.account_rate == _TWICE_THE_TOKENS:
            most, seconds = self.token_rate
            object.__setattr__(self, "account_rate", Rate(min(2 * most, 10**9 - 1), seconds))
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
        """Returns the environment variables that give another process these same settings."""
        return {each.metadata["variable"]: str(getattr(self, each.name)) for each in fields(self)}


def _read(about: Mapping[str, Any], source: str, text: str) -> Any:
    try:
        return about["read"](text)
    except ValueError as wanted:
        given = "" if about["secret"] else f", not {text!r}"
        raise SettingsError(f"{source} must be {wanted}{given}.") from None
