import pytest

from tests.manual import follow, needs


@pytest.mark.thorough
@needs("curl", "jq")
def test_the_page_finds_an_opponent(service, tmp_path):
    assert follow("seeks.md", service, tmp_path).split() == ["matched", "waiting", "playing"]
