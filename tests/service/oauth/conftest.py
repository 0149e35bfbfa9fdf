import pytest

from tests.service.oauth.apps import App


@pytest.fixture
def chat(api):
    return App(api)
