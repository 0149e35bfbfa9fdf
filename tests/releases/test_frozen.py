"""A release's fixtures never change."""

import shutil

import pytest

from tests.releases import frozen


@pytest.mark.parametrize("release", frozen.RELEASES, ids=lambda release: release.name)
def test_the_fixtures_are_as_released(release):
    assert frozen.checksums(release) == (release / frozen.CHECKSUMS).read_text()


def test_a_changed_fixture_is_found(tmp_path):
    release = shutil.copytree(frozen.HERE / "1", tmp_path / "1")
    (release / "settings.json").write_text("{}")
    assert frozen.checksums(release) != (release / frozen.CHECKSUMS).read_text()
