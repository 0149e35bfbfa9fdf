import shutil
from pathlib import Path

import pytest

import events
from events.times import stamp
from tests import postgresql
from tests.faults import invariants, storm
from tests.faults.archive_storm import ArchiveStorm, archive_weather


@pytest.mark.thorough
def test_every_kind_of_fault_loses_nothing(tmp_path):
    kinds = len(storm.BRIEF + storm.LONG)
    found, tally = storm.weather(tmp_path, kinds)
    assert found == []
    assert tally["faults"] == kinds
    assert min(tally["receipts"], tally["credits"], tally["timeouts_across_outages"]) > 0
    assert min(tally["seek_matches"], tally["tokens"]) > 0


@pytest.mark.thorough
@pytest.mark.skipif(not postgresql.INITDB, reason="needs PostgreSQL")
def test_every_kind_of_fault_loses_nothing_on_the_way_to_the_archive(tmp_path):
    found, tally = archive_weather(tmp_path, len(ArchiveStorm.kinds))
    assert found == []
    assert tally["receipts"] > 0


@pytest.mark.thorough
def test_an_append_that_confirms_what_it_has_dropped_is_caught(tmp_path):
    broken = shutil.copytree(Path(events.__file__).parent, tmp_path / "broken" / "events")
    sound, writes = (broken / "store" / "append.lua").read_text(), "local seq = plan.head_seq\n"
    assert sound.count(writes) == 1
    first_tenth = "plan.head_seq == 9 and redis.call('SET', log .. 'x', 1, 'NX')"
    drop = f"if {first_tenth} then return {{'appended'}} end\n"
    (broken / "store" / "append.lua").write_text(sound.replace(writes, drop + writes))
    found, _ = storm.weather(tmp_path, 0, env={"PYTHONPATH": str(broken.parent)})
    assert any("does not verify at 10: The server signed a receipt" in each for each in found)


def test_the_invariants_catch_a_doubled_move_and_time_lost_to_an_outage():
    def event(seq, by, at, **data):
        return {"seq": seq, "type": "move.made", "at": stamp(at), "actor": {"by": by}, "data": data}

    log = [
        event(1, "player", 0, asked=[{"decision": "d"}]),
        event(2, "timeout", 6000, decision="d"),
    ]
    assert (
        invariants.doubled(log, [{"kind": "move", "seq": 1}])
        == invariants.early_timeouts(log, [])
        == []
    )
    assert (
        len(invariants.doubled(log, [])) == len(invariants.early_timeouts(log, [(1000, 5000)])) == 1
    )
