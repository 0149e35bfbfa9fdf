"""What must be true after a storm."""

import json
from collections import Counter
from itertools import dropwhile

from events.event import canonical
from events.proof import merkle
from events.proof.checkpoint import Checkpoint
from events.times import millis
from events.verify.receipts import public_keys
from projections.ratings.fold import ratings_in
from projections.ratings.store import RatingStore
from projections.store import ProjectionStore
from tests.exports import verified
from tests.faults.crowd import CLOCK_SECONDS
from tests.ledger import following
from tests.projections.contents import contents
from tests.ratings.serving import history, ratings
from tests.running import wait_until

# An outage's ends are read from another process's clock.
SLACK_MS = 50


def findings(service, store, crowd, outages_of):
    """`outages_of` gives the outages that a match must have been credited."""
    player, found, tally = crowd.pair[0], [], Counter(matches=len(crowd.matches))
    keys = player.get("/v1/keys").ok()["keys"]
    ends = []
    for match in [*crowd.matches, *crowd.arranged]:
        exported = player.get(f"/v1/matches/{match}/export")
        if exported.status != 200:
            found.append(f"{match} has not ended")
            continue
        events = [json.loads(line) for line in exported.body.splitlines()[1:-1]]
        ends += from_the_end(events)
        outages = outages_of(match)
        receipts = [each for each in crowd.receipts if each["match"] == match]
        if not (report := verified(exported.body, receipts, keys)).sound:
            found.append(f"{match} does not verify at {report.bad_seq}: {report.why}")
        found += [
            f"{match}: {each}"
            for each in (*doubled(events, receipts), *early_timeouts(events, outages))
        ]
        tally += Counter(receipts=len(receipts), events=len(events))
        lost = [ms for _, _, ms in timeouts(events, outages)]
        tally += Counter(timeouts=len(lost), timeouts_across_outages=sum(map(bool, lost)))
        tally += Counter(credits=sum(event["type"] == "clock.credited" for event in events))
    if found:
        # What is derived from damaged logs may never catch up with them.
        return found, tally
    found += ledger_faults(player, crowd, ends)
    found += rating_faults(player, store, crowd)
    wait_until(lambda: not ProjectionStore(store).behind())
    if sorted(each["id"] for each in player.matches(creator=player.id)) != sorted(crowd.matches):
        found.append("the matches listed are not those that were created")

    def projected():
        # A partition that the archive has emptied needs no cursor.
        kept = {key: held for key, held in contents(store).items() if b"cursor" not in key}
        return kept, player.matches(), player.get(f"/v1/players/{player.id}").ok()

    before = projected()
    if service.run("rebuild").returncode or projected() != before:
        found.append("the projections differ from a rebuild")
    return found, tally


def from_the_end(events):
    """The hashes of the event that ended a match, and of all after it."""

    def live(event):
        return "result" not in event["data"] and event["type"] != "match.cancelled"

    return [event["hash"] for event in dropwhile(live, events)]


def ledger_faults(reader, crowd, ends):
    """The ledger has each of `ends` once, and agrees with every checkpoint signed in the storm."""
    wait_until(lambda: following.checkpoint(reader).size >= len(ends), "the ledger to catch up")
    entries, found = following.entries(reader), []
    if [entry["index"] for entry in entries] != list(range(len(entries))):
        found.append("the ledger has a gap")
    if sorted(entry["hash"] for entry in entries) != sorted(ends):
        found.append("the ledger has lost or doubled an entry")
    leaves = [merkle.leaf_hash(canonical(entry)) for entry in entries]
    keys = public_keys(reader.get("/v1/keys").ok()["keys"]).values()
    heads = {Checkpoint.verified(note, keys) for note in [*crowd.notes, following.note(reader)]}
    if len({head.origin for head in heads}) > 1:
        found.append("the ledger has changed its origin")
    return found + [
        f"the checkpoint of {size} entries is contradicted"
        for _, size, root in heads
        if merkle.root_of(leaves[:size]) != root
    ]


def rating_faults(reader, store, crowd):
    """The ratings are those that the ledger gives, and a history has each of its matches once."""
    entries, players = following.entries(reader), [each.id for each in crowd.pair]
    wait_until(lambda: RatingStore(store).position().next >= len(entries), "the ratings")
    expected = ratings_in(entries)
    found = ["the ratings differ from the ledger's"] * (ratings(reader, players) != expected)
    return found + [
        f"a history of {game} has lost or doubled a match"
        for player, by_game in expected.items()
        for game, rating in by_game.items()
        if len(history(reader, player, game)) != rating["matches"]
    ]


def doubled(events, receipts):
    """A player sends nothing until its last move is answered, so each has exactly one receipt."""
    held = Counter(each["seq"] for each in receipts if each["kind"] == "move")
    made = Counter(
        e["seq"] for e in events if e["type"] == "move.made" and e["actor"]["by"] == "player"
    )
    return [f"event {seq} is a move that nobody was told of" for seq in made - held]


def early_timeouts(events, outages):
    """Before each timeout, the seat must have had its whole time outside the outages."""
    return [
        f"event {seq} timed out after {served} ms of service"
        for seq, served, _ in timeouts(events, outages)
        if served < 1000 * CLOCK_SECONDS - SLACK_MS
    ]


def timeouts(events, outages):
    """Each timeout's seq, and how many ms of its decision fell outside and inside the outages."""
    opened = {}
    for event in events:
        at = millis(event["at"])
        if event["actor"]["by"] == "timeout":
            since = opened[event["data"]["decision"]]
            lost = sum(max(0, min(at, ended) - max(since, began)) for began, ended in outages)
            yield event["seq"], at - since - lost, lost
        for asked in event["data"].get("asked", ()):
            opened.setdefault(asked["decision"], at)
