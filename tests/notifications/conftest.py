import pytest


@pytest.fixture
def news(hustings):
    """Gives what a player has been told since the last call for them."""
    cursors = {}

    def read(player):
        hustings.notifier.catch_up()
        items = player.items("/v1/me/notifications", after=cursors.get(player.id))
        if items:
            cursors[player.id] = items[-1]["id"]
        return items

    return read
