"""Backing up, restoring and repairing a store that has an archive."""

import pytest

from events.operations import archive_records, backup, restore
from events.store import StoreError
from events.store.archive.errors import ArchiveError
from tests.archive.past import (
    archive_all,
    everything,
    execute,
    finished,
    in_redis,
    restored,
)


@pytest.fixture
def back_up(hustings, tmp_path):
    def run():
        return backup.back_up(hustings.store, hustings.keyring, tmp_path / "backup", lambda _: None)

    return run


@pytest.mark.thorough
@pytest.mark.parametrize("target", ["sqlite", "postgresql", "none"])
def test_a_backup_restores_into_either_archive_or_into_none(
    hustings, ada, ben, back_up, tmp_path, request, target
):
    matches = [finished(ada, ben), finished(ada, ben)]
    archive_all(hustings)
    ada.act(matches[1], "messages", text="Brought back").ok(201)
    matches.append(finished(ada, ben))
    hustings.projector.catch_up()

    def read(reader):
        lists = reader.matches(), reader.get(f"/v1/players/{ada.id}").ok()
        return lists, [everything(reader, match) for match in matches]

    assert back_up() == 3
    url = {"sqlite": f"sqlite:///{tmp_path / 'new.sqlite3'}", "none": ""}.get(target)
    url = request.getfixturevalue("postgres").new_database() if url is None else url
    with restored(tmp_path, url) as (parts, visitor):
        assert read(ada.through(visitor)) == read(ada)
        assert in_redis(parts, matches[0]) == (target == "none")


@pytest.mark.parametrize("stage", range(len(backup.TRUTH)))
@pytest.mark.parametrize("archive_url", ["sqlite"], indirect=True)
def test_matches_that_move_during_a_backup_are_whole_in_it(
    hustings, ada, ben, back_up, tmp_path, monkeypatch, stage
):
    coming = finished(ada, ben)
    archive_all(hustings)
    leaving, ending = finished(ada, ben), ada.start(ben)
    from_redis = backup._from_redis

    def moving(scanner, log, kinds):
        if kinds == backup.TRUTH[stage]:
            ben.act(ending, "resign").ok(201)
            archive_all(hustings)
            hustings.referee.log.bring_back(coming["id"])
        return from_redis(scanner, log, kinds)

    monkeypatch.setattr(backup, "_from_redis", moving)
    back_up()
    with restored(tmp_path, f"sqlite:///{tmp_path / 'new.sqlite3'}") as (parts, visitor):
        last = stage == len(backup.TRUTH) - 1
        assert visitor.view(ending)["status"] == ("playing" if last else "finished")
        for _ in ("restored", "archived again"):
            for match in (coming, leaving):
                assert everything(ada.through(visitor), match) == everything(ada, match)
            assert len(visitor.matches()) == 3
            archive_all(parts)


def test_a_restore_refuses_an_archive_that_has_matches(hustings, ada, ben, back_up, tmp_path):
    finished(ada, ben)
    archive_all(hustings)
    back_up()
    with pytest.raises(StoreError, match="The archive already has matches"):
        restore.restore(hustings.store, tmp_path / "keys", tmp_path / "backup", lambda _: None)


def test_a_damaged_row_fails_a_backup_and_is_repaired_from_an_earlier_one(
    hustings, ada, ben, back_up, tmp_path
):
    same, grown = finished(ada, ben), finished(ada, ben)
    archive_all(hustings)
    back_up()
    before = everything(ada, same)
    ada.act(grown, "messages", text="After the backup").ok(201)
    archive_all(hustings)
    execute(hustings, "UPDATE hustings_streams SET body = :junk", junk=b"junk")
    with pytest.raises(ArchiveError) as failure:
        back_up()
    assert min(same["id"], grown["id"]) in failure.value.cause

    assert archive_records.repair(hustings.referee.log, tmp_path / "backup") == [same["id"]]
    assert everything(ada, same) == before
