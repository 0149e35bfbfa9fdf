"""What each release stored still opens, reads the same, plays on and verifies."""

import copy
from functools import cache

import pytest

from tests.releases import frozen, playing_on
from tests.releases.frozen import FIRST, SECOND
from tests.releases.opened import opened
from tests.releases.replies import changes
from tests.running import Running, hustings, wait_for_health, wait_until
from tests.service.client import at


@pytest.mark.thorough
@pytest.mark.parametrize("restored", [False, True], ids=["folder", "backup"])
@pytest.mark.parametrize("release", frozen.RELEASES, ids=lambda release: release.name)
def test_the_data_reads_the_same_plays_on_and_verifies(release, restored, tmp_path):
    with opened(release, tmp_path, restored) as data:
        data.assert_reads_the_same()
        data.visitor.post("/v1/players", name="\u0410da").problem(409, "name-taken")
        playing_on.use_what_was_left_open(data)
        if release != FIRST:
            playing_on.use_accounts(data)
            playing_on.use_matches(data)
            playing_on.use_competitions(data)
        playing_on.play_every_match_on(data)
        done = data.verify(data.kept["receipts"])
        assert (done.returncode, done.stderr) == (0, ""), done.stdout
        if release != FIRST:
            assert_the_ledger_and_the_tournaments_verify(data)


def assert_the_ledger_and_the_tournaments_verify(data):
    """A new mirror, with one tournament of before and one that has finished since."""
    cups = [f"/v1/tournaments/{data.kept['tournaments'][n]}" for n in ("finished", "paused")]
    wait_until(lambda: data.visitor.get(cups[1]).ok()["status"] == "finished", "the tournament")
    done = data.service.run("export", "mirror", "--server", data.service.url)
    assert done.returncode == 0, done.stderr
    for number, path in enumerate(cups):
        (data.folder / f"cup-{number}.jsonl").write_bytes(data.visitor.get(f"{path}/export").body)
    done = data.service.run("verify", "mirror", "cup-0.jsonl", "cup-1.jsonl", "--keys", "keys.json")
    assert (done.returncode, done.stderr) == (0, ""), done.stdout


@pytest.mark.thorough
def test_years_later_only_what_has_a_time_limit_has_lapsed(tmp_path):
    with opened(SECOND, tmp_path, after=3 * 365 * 86_400) as data:
        ada, matches = data.player("Ada"), data.matches
        wait_until(lambda: ada.view(matches["link"])["status"] == "cancelled")
        wait_until(lambda: not ada.view(matches["paused"])["paused"])
        assert ada.get(f"/v1/seeks/{data.kept['seeks']['withdrawn']}").status == 404
        assert ada.get(f"/v1/seeks/{data.kept['seeks']['open']}").ok()["status"] == "open"
        assert data.player("Eve").get("/v1/me/notifications", after=1).ok()["missed"]
        assert ada.view(matches["join by"])["status"] == "waiting"
        playing_on.play_on(data, matches["cubicles playing"])
        wait_for_health(data.visitor)


@pytest.mark.thorough
def test_changed_data_and_a_changed_receipt_are_found(tmp_path):
    with opened(FIRST, tmp_path) as data:
        ada, match = data.player("Ada"), data.matches["cubicles playing"]
        ada.act(match, "messages", text="One more.").ok(201)
        ada.act(data.matches["link"], "cancel").ok(201)
        found = "\n".join(data.changes())
        assert f"{at(match, 'messages')} as Ada: body.items has 3 items, not 2" in found
        assert "body.status is 'cancelled', not 'waiting'" in found
        assert data.verify([data.kept["receipts"][0] | {"hash": "0" * 64}]).returncode == 1


@pytest.mark.thorough
def test_a_damaged_folder_or_backup_is_found(tmp_path):
    service = Running(tmp_path)
    (tmp_path / "cut.backup").write_bytes((FIRST / "hustings.backup").read_bytes()[:-99])
    frozen.unpack_data(FIRST, service.data)
    [base] = service.data.glob("redis/appendonlydir/*.rdb")
    base.write_bytes(base.read_bytes()[:-99])
    with pytest.raises(AssertionError, match="Redis did not start"), service:
        pass
    done = hustings("restore", tmp_path / "cut.backup", "--data", tmp_path / "empty")
    assert done.returncode == 1
    assert "damaged" in done.stderr


@cache
def _replies(release):
    return frozen.read(release, "replies.json.gz")


@pytest.mark.parametrize(
    ("ending", "edit", "change"),
    [
        ("/v1/me", lambda new: new.update(status=401), "came with status 401"),
        ("/v1/me", lambda new: new["body"].pop("name"), "body.name is gone"),
        ("/v1/me", lambda new: new["body"].update(name="Eve"), "is 'Eve', not 'Ada'"),
        ("/v1/me", lambda new: new["body"].update(ratings={}), None),
        ("/v1/games", lambda new: new["body"]["items"][0].update(versions=[2]), "lost a version"),
        ("/v1/games", lambda new: new["body"]["items"][0].update(versions=[1, 2]), None),
        ("/v1/disputes", lambda new: new["body"]["items"].pop(), "items, not"),
        ("/v1/disputes", lambda new: new["body"]["items"].append({"id": "another"}), None),
        ("/export", lambda new: new["body"][1].update(more=1), "has other events"),
        ("/messages", lambda new: new["body"]["items"][0].update(text="?"), "text is '?'"),
        ("events?limit=2", lambda new: new["body"]["items"][0].update(text="Reworded."), None),
    ],
)
def test_a_reply_may_only_gain_fields_or_be_reworded(ending, edit, change):
    old = next(
        each
        for each in _replies(FIRST)
        if each["path"].endswith(ending) and each["body"] != {"items": [], "next": None}
    )
    edit(new := copy.deepcopy(old))
    found = list(changes(old, new))
    assert [change in each for each in found] == ([True] if change else [])


@pytest.mark.parametrize(
    ("ending", "edit", "change"),
    [
        ("/checkpoint", lambda new: new.update(body=f"other{new['body']}"), None),
        ("/checkpoint", lambda new: new.update(body=f"a\nb{new['body']}"), "another checkpoint"),
        ("/notifications?limit=500", lambda new: new["body"]["items"].pop(0), "items, not"),
        ("/proof", lambda new: new["body"]["hashes"].pop(), "items, not"),
        ("/origins", lambda new: new["body"]["items"].append({}), None),
        ("/origins", lambda new: None, "has 0 items, not 1"),
    ],
)
def test_a_restore_may_change_the_ledgers_origin_but_lose_nothing(ending, edit, change):
    old = next(each for each in _replies(SECOND) if each["path"].endswith(ending))
    edit(new := copy.deepcopy(old))
    found = "\n".join(changes(old, new, restored=True))
    assert change in found if change else not found
