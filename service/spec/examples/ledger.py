"""The examples of the ledger and its proofs."""

from events import times
from events.event import canonical
from events.match import Match, seating
from events.match.pending_events import PendingEvents
from events.match.terms import SeatPlan, agree
from events.proof import merkle
from events.proof.checkpoint import Checkpoint
from events.proof.ledger_entry import entry_for
from games.game import AnyGame
from games.shapes import Json
from service.spec.examples.staging import KEY, MATCH_ID, PLAYER_ID, SEED, START


def gather(game: AnyGame) -> Json:
    terms = agree(game, [SeatPlan("open"), SeatPlan("open")], PLAYER_ID, seed=SEED)
    seating.convene(pending := PendingEvents(Match(MATCH_ID, terms), START))
    seating.cancel(pending, PLAYER_ID)
    entries = [entry_for(pending.match, index) for index in range(2)]
    leaves = [merkle.leaf_hash(canonical(entry)) for entry in entries]
    origin, proof = "hustings/3f9c1b7e5a20d468", {"hashes": [leaves[1].hex()]}
    note = Checkpoint(origin, 2, merkle.root_of(leaves)).signed(KEY)
    first = {"origin": origin, "since": times.stamp(START), "reason": "created"}
    return {
        "LedgerPage": {"items": entries[:1], "next": 1},
        "LedgerOrigins": {"items": [first | {"size": 0, "backup_at": None}]},
        "TreeProof": proof,
        "MatchProof": proof | {"entry": entries[0], "checkpoint": note},
    }
