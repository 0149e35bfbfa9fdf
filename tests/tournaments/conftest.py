import pytest

from tests.tournaments.organising import Organised, verify


@pytest.fixture
def organise(hustings, api, clock, tmp_path):
    """Makes a tournament that so many players have entered, and by default starts it.

    Whatever a test then does to it, its table must verify afterwards.
    """
    made = []

    def organise(entrants, **terms):
        made.append(Organised(hustings, api, entrants, **terms))
        return made[-1]

    yield organise
    for each in made:
        status, printed = verify(each.save(tmp_path / each.id))
        assert status == 0, printed
