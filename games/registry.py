"""Every version of every game. A released version stays here for ever: old matches need it."""

from games.campaign_secrets import CampaignSecrets
from games.cubicles import Cubicles
from games.election_night import ElectionNight
from games.game import AnyGame
from games.protocol import suggestion

_GAMES: dict[str, dict[int, AnyGame]] = {}


class UnknownGame(LookupError):
    """No such game, or no such version of it."""


def register(game: AnyGame) -> None:
    _GAMES.setdefault(game.key, {})[game.version] = game


def keys() -> list[str]:
    return list(_GAMES)


def versions(key: str) -> list[int]:
    if key not in _GAMES:
        known = f"The games are {', '.join(_GAMES)}."
        raise UnknownGame(f"There is no such game.{suggestion(key, _GAMES)} {known}")
    return sorted(_GAMES[key])


def find(key: str, version: int | None = None) -> AnyGame:
    """One version of a game: the newest, unless another is named."""
    known = versions(key)
    if version is not None and version not in known:
        raise UnknownGame(f"{key} has no rules version {version}. It has {known}.")
    return _GAMES[key][known[-1] if version is None else version]


def newest() -> list[AnyGame]:
    return [find(key) for key in _GAMES]


def every_version() -> list[AnyGame]:
    return [game for editions in _GAMES.values() for game in editions.values()]


register(CampaignSecrets(version=1))
register(CampaignSecrets(version=2))
register(ElectionNight(version=1))
register(ElectionNight(version=2))
register(Cubicles(version=1))
register(Cubicles(version=2))
