import pytest

from tests.service.conftest import ada, api, app, ben, cat, clock, hustings
from tests.service.http.conftest import limited
from tests.tournaments.organising import Organised

__all__ = ["ada", "api", "app", "ben", "cat", "clock", "hustings", "limited"]


@pytest.fixture
def organise(hustings, api, clock):
    """Makes a tournament that so many players have entered, and by default starts it."""
    return lambda entrants, **terms: Organised(hustings, api, entrants, **terms)
