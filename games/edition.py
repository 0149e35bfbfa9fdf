"""A game's printed matter: its rule list and one version of its cards."""

import hashlib
import json
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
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
        """Reads `rules.toml` and `cards-VERSION.toml` from a game's folder."""
        rules = {rule["id"]: Rule(**rule) for rule in _toml(package, "rules.toml")["rule"]}
        return cls(version, rules, _toml(package, f"cards-{version}.toml"))

    def cards(self, types: Iterable[Any]) -> list[Any]:
        """Each entry of the card file, as the dataclass that has its `type`."""
        kinds = {kind.type: kind for kind in types}
        return [kinds[entry["type"]](**with_tuples(entry)) for entry in self.card_file["card"]]

    @property
    def cards_hash(self) -> str:
        """Hashes the values, so that a comment or a line ending cannot make a new version."""
        values = json.dumps(self.card_file, sort_keys=True, separators=(",", ":"))
        return hashlib.sha256(values.encode()).hexdigest()


def _toml(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads(files(package).joinpath(name).read_text(encoding="utf-8"))
