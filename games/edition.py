"""A game's printed matter: its rule list and one version of its cards."""

import hashlib
import json
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from games.protocol import with_tuples


@dataclass(frozen=True)
class Rule:
    """`printed` follows from the rulebook, `ruling` fills a gap in it, and `house` is added."""

    id: str
    mark: Literal["printed", "ruling", "house"]
    text: str


@dataclass(frozen=True)
class Edition:
    version: int
    rules: dict[str, Rule]
    card_file: dict[str, Any]

    @classmethod
    def read(cls, package: str, version: int) -> "Edition":
        """Reads a version from a game's folder.

        Version 1 is `rules.toml` and `cards-1.toml`. A later one lists only what it changes, in
        `rules-N.toml` and `cards-N.toml`: an entry replaces that with its id or key, or is added.
        """
        rules, card_file = _toml(package, "rules.toml")["rule"], _toml(package, "cards-1.toml")
        for later in range(2, version + 1):
            rules = _merged(rules, _toml(package, f"rules-{later}.toml").get("rule", []), "id")
            changes = _toml(package, f"cards-{later}.toml")
            cards = _merged(card_file["card"], changes.get("card", []), "key")
            card_file = {**card_file, **changes, "card": cards}
        return cls(version, {rule["id"]: Rule(**rule) for rule in rules}, card_file)

    def cards(self, types: Iterable[Any]) -> list[Any]:
        """Each entry of the card file, as the dataclass that has its `type`."""
        kinds = {kind.type: kind for kind in types}
        return [kinds[entry["type"]](**with_tuples(entry)) for entry in self.card_file["card"]]

    @property
    def cards_hash(self) -> str:
        """Hashes the values, so that a comment or a line ending cannot make a new version."""
        values = json.dumps(self.card_file, sort_keys=True, separators=(",", ":"))
        return hashlib.sha256(values.encode()).hexdigest()


def _merged(entries: list[Any], changes: list[Any], by: str) -> list[Any]:
    return list({entry[by]: entry for entry in [*entries, *changes]}.values())


@cache
def _toml(package: str, name: str) -> dict[str, Any]:
    """Returns a file's values. A version that changes no cards has no file for them.

    Later versions share the values of the earlier ones, so nothing may change them.
    """
    file = files(package).joinpath(name)
    return tomllib.loads(file.read_text(encoding="utf-8")) if file.is_file() else {}
