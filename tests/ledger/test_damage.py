"""A damaged segment of the ledger is named, and repaired from a backup."""

from events.operations import archive_records, backup
from projections.rebuild import file_archived
from tests.archive.past import archive_all, execute
from tests.ledger.following import cancelled, entries
from tests.service.client import at


def test_a_damaged_segment_is_named_by_a_rebuild_and_repaired(hustings, api, ada, tmp_path):
    def back_up(name):
        backup.back_up(hustings.store, hustings.keyring, tmp_path / name, lambda _: None)

    for _ in range(6):
        cancelled(ada)
    archive_all(hustings)
    back_up("early")
    for _ in range(3):
        cancelled(ada)
    archive_all(hustings)
    back_up("late")
    before, first, second = entries(api), "00-ledger-0000000000", "00-ledger-0000000001"
    execute(hustings, "UPDATE hustings_streams SET body = :junk WHERE kind = 'ledger'", junk=b"x")
    api.get("/v1/ledger").problem(503, "unavailable")

    log = hustings.referee.log
    assert file_archived(hustings.store, lambda _: None) == {first, second}
    assert archive_records.repair(log, tmp_path / "early") == [first]
    assert archive_records.repair(log, tmp_path / "late") == [second]
    assert entries(api) == before
    assert api.get(at({"id": before[0]["match"]}, "proof")).ok()["entry"] == before[0]
