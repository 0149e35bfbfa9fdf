"""Gives a service rated matches, and reads what it then serves."""

import pytest

from tests.ledger.following import entered
from tests.ratings.entries import GAME


@pytest.fixture
def archive_url(tmp_path, request):
    """For the tests that need not also run on PostgreSQL."""
    if getattr(request, "param", "") == "none":
        return ""
    return f"sqlite:///{tmp_path / 'archive.sqlite3'}"


def rated(hustings):
    entered(hustings)
    hustings.rater.catch_up()


def enter(hustings, entries):
    for each in entries:
        assert hustings.ledger.append([each], {})


def signed_up(hustings, number):
    return [
        hustings.accounts.register(f"Player {chr(0x4E00 + 9 * n)}")["id"] for n in range(number)
    ]


def history(reader, player, game=GAME, **query):
    return reader.items(f"/v1/players/{player}/ratings/{game}", **query)


def leaderboard(reader, **query):
    return reader.items(f"/v1/games/{GAME}/leaderboard", **query)


def ratings(reader, players):
    found = {player: reader.get(f"/v1/players/{player}").ok()["ratings"] for player in players}
    return {player: each for player, each in found.items() if each}


def everything(reader, players):
    histories = [history(reader, player) for player in players]
    return ratings(reader, players), leaderboard(reader), histories
