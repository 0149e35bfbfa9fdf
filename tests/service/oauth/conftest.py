import pytest

from tests.service.http.conftest import limited  # noqa: F401
from tests.service.oauth.apps import App


@pytest.fixture
def chat(api):
    return App(api)
