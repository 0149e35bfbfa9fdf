"""What each release stored still opens, reads the same, plays on and verifies."""

import copy
import json
from contextlib import contextmanager

import pytest

from tests.releases import frozen
from tests.releases.replies import changes, fetch
from tests.running import Running, hustings, wait_until
from tests.service.client import Client, at, over_the_wire, play

FIRST = frozen.RELEASES[0]
SETTINGS = {"HUSTINGS_RATE_LIMITS": "off", "HUSTINGS_SEARCH_BUDGET": "20"}


class Opened:
    """A release's data under today's `hustings up`."""

    def __init__(self, release, service, restored):
        self.folder, self.restored = service.folder, restored
        self.visitor = over_the_wire(service.url)
        self.kept = frozen.read(release, "kept.json")
        self.replies = frozen.read(release, "replies.json.gz")
        self.matches = {name: {"id": id} for name, id in self.kept["matches"].items()}

    def player(self, name):
        return Client(self.visitor.send, token=self.kept["tokens"][name])

    def changes(self):
        found = []
        for old in self.replies:
            new = fetch(self.visitor, self.kept["tokens"], old["reader"], old["path"])
            found += changes(old, new, self.restored)
        return found

    def verify(self, receipts):
        """Runs `hustings verify` on every match that is finished, with the release's own keys."""
        [keys] = [each["body"] for each in self.replies if each["path"] == "/v1/keys"]
        (self.folder / "keys.json").write_text(json.dumps(keys))
        arguments = ["verify", "--keys", "keys.json"]
        for number, receipt in enumerate(receipts):
            (self.folder / f"receipt-{number}.json").write_text(json.dumps(receipt))
            arguments += ["--receipt", f"receipt-{number}.json"]
        ada = self.player("Ada")
        for match in self.matches.values():
            if ada.view(match)["status"] == "finished":
                (self.folder / match["id"]).write_bytes(ada.get(at(match, "export")).body)
                arguments.append(match["id"])
        return hustings(*arguments, cwd=self.folder)


@contextmanager
def opened(release, folder, restored=False):
    service = Running(folder, SETTINGS)
    if restored:
        done = service.run("restore", release / "hustings.backup")
        assert done.returncode == 0, done.stderr
    else:
        frozen.unpack_data(release, service.data)
    with service:
        yield Opened(release, service, restored)


@pytest.mark.thorough
@pytest.mark.parametrize("restored", [False, True], ids=["folder", "backup"])
@pytest.mark.parametrize("release", frozen.RELEASES, ids=lambda release: release.name)
def test_the_data_reads_the_same_plays_on_and_verifies(release, restored, tmp_path):
    with opened(release, tmp_path, restored) as data:
        assert_reads_the_same(data)
        data.visitor.post("/v1/players", name="\u0410da").problem(409, "name-taken")
        use_what_was_left_open(data)
        play_every_match_on(data)
        done = data.verify(data.kept["receipts"])
        assert (done.returncode, done.stderr) == (0, ""), done.stdout


def assert_reads_the_same(data):
    """Reads again while anything differs, as the lists may still be catching up with the log."""
    found = []

    def same():
        found[:] = data.changes()
        return not found

    try:
        wait_until(same, "the same replies")
    except AssertionError as failure:
        failure.add_note("\n".join(found[:40]))
        raise


def use_what_was_left_open(data):
    link, arbiter = data.matches["link"], data.player("Arbiter")
    joined = data.player("Ben").join(link, code=data.kept["link_code"])
    assert joined["view"]["status"] == "playing"
    data.visitor.verified(joined["receipt"])
    ada, filed = data.player("Ada"), data.player("Ben").items("/v1/disputes", mine="true")
    wait_until(lambda: len(ada.items("/v1/disputes")) == len(filed), "the lists to be rebuilt")
    rulings = arbiter.items("/v1/disputes", among="my-rulings")
    assert rulings == [each for each in filed if each["ruling"]] != []
    disputes = arbiter.items("/v1/disputes", status="open")
    assert disputes
    for dispute in disputes:
        ada.post(f"/v1/disputes/{dispute['id']}/replies", reason="Not so.").ok(201)
        arbiter.post(f"/v1/disputes/{dispute['id']}/ruling", verdict="rejected", reason="No.").ok(
            201
        )
    data.player("read").act(link, "messages", text="Hello.").problem(403, "forbidden")
    data.player("play").act(link, "messages", text="Hello.").ok(201)
    data.visitor.post("/v1/players", name="Ada").problem(409, "name-taken")


def play_every_match_on(data):
    """Starts each waiting match, plays a little of each one in play, and ends it."""
    ada, ben = data.player("Ada"), data.player("Ben")
    for match in data.matches.values():
        view = ada.view(match)
        if view["status"] == "waiting":
            for player in (ada, ben):
                if player.view(match)["you"] is None:
                    player.join(match)
        elif view["status"] != "playing":
            continue
        view = ada.view(match)
        assert view["status"] == "playing"
        players = [ada, ben] if view["you"] == 0 else [ben, ada]
        view = play(view, *players, until=lambda now, seq=view["seq"]: now["seq"] > seq + 12)
        for player in players:
            if player.view(match)["status"] == "playing":
                player.act(match, "resign").ok(201)
        wait_until(lambda match=match: ada.view(match)["status"] == "finished")
        actors = [event["actor"]["by"] for event in ada.events(match)]
        assert "timeout" not in actors, "The time for which the data lay unused was not credited."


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
    replies = frozen.read(FIRST, "replies.json.gz")
    old = next(
        each
        for each in replies
        if each["path"].endswith(ending) and each["body"] != {"items": [], "next": None}
    )
    edit(new := copy.deepcopy(old))
    found = list(changes(old, new))
    assert [change in each for each in found] == ([True] if change else [])
