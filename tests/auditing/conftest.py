import pytest

from tests.auditing.operator import Server


@pytest.fixture
def server(redis_url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("no_proxy", "*")
    with Server(redis_url, tmp_path).listening() as listening:
        yield listening
