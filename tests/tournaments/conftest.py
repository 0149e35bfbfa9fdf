import pytest

from tests.tournaments.organising import Organised


@pytest.fixture
def organise(hustings, api, clock):
    """Makes a tournament that so many players have entered, and by default starts it."""
    return lambda entrants, **terms: Organised(hustings, api, entrants, **terms)
