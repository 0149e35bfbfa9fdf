"""Forks and analyses through the archive, a backup, a rebuild and real workers."""

import os
from contextlib import closing

import pytest

from events.operations import backup
from projections.rebuild import rebuild
from service.local.parts import BOT_NICENESS
from tests.archive.past import archive_all, opened, restored
from tests.forks.forking import ask_fork, finished
from tests.manual import follow, needs
from tests.service.client import app_of, at, in_process


def test_both_work_on_an_archived_match_and_survive_a_restore(redis_url, tmp_path):
    with closing(opened(redis_url, f"sqlite:///{tmp_path / 'old.sqlite3'}", tmp_path)) as old:
        ada, ben = map(in_process(app_of(old)).sign_up, ("Ada", "Ben"))
        analysed, pending = (finished(ada, ben, seq=5) for _ in range(2))
        archive_all(old)
        fork = ask_fork(ada, analysed, "me", "bot", at=5).ok(201)
        ada.act(analysed, "analysis").ok(202)
        old.analyses.run_next()
        found = ada.get(at(analysed, "analysis")).ok()
        archive_all(old)
        rebuild(old.store, lambda _: None)
        assert old.store.redis.keys(f"*{analysed['id']}*") == []
        assert ada.act(analysed, "analysis").ok() == found
        ada.act(pending, "analysis").ok(202)
        backup.back_up(old.store, old.keyring, tmp_path / "backup", lambda _: None)

    with restored(tmp_path, f"sqlite:///{tmp_path / 'new.sqlite3'}") as (new, visitor):
        assert visitor.get(at(analysed, "analysis")).ok() == found
        assert ada.through(visitor).view(fork)["state"] == fork["state"]
        assert [each["id"] for each in visitor.matches(fork_of=analysed["id"])] == [fork["id"]]
        new.analyses.run_next()
        assert visitor.get(at(pending, "analysis")).ok()["status"] == "ready"


@pytest.mark.thorough
@needs("curl", "jq")
def test_the_manuals_example_runs_on_a_worker_of_low_priority(service, tmp_path):
    said = follow("analysis.md", service, tmp_path)
    assert '"chances":[0' in said
    assert "fork.jsonl: sound" in said
    assert "Chances: Ada Studies 0%, Bot 1 100%" in said
    [worker] = service.parts("analysis")
    assert worker.nice() > min(18, os.nice(0) + BOT_NICENESS)
