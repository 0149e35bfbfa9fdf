"""Events that a server makes up for a seat that signs. Only `hustings verify` checks these."""

from events.match import play, proposals, seating
from events.match.signing import Signed
from games.shapes import load_move, plain
from tests.exports import exported
from tests.forgeries.tools import Forgery, forgeries, forgery, rechained
from tests.matches import ADA, BEN, choices, in_memory
from tests.signing import Signer

OWN, OTHER = Signer("ada"), Signer("operator")


def seated():
    """Seat 0 signs, and is to move."""
    pending = in_memory("open", "open")
    seating.join(pending, ADA, 0, None, OWN.jwk["x"])
    seating.join(pending, BEN, 1, None)
    seating.start_if_full(pending)
    return pending


def signed(pending, move, decision=None, signer=OWN, **changed):
    view = {"id": pending.match.id, "you": 0, "seq": pending.match.seq}
    return Signed(**signer.sign(view, move, decision, **changed))


def first_move(pending):
    return load_move(pending.match.game, choices(pending.match)[0])


def moved(pending, signer=OWN, **changed):
    move, said = first_move(pending), {"decision": pending.match.decisions[0].id} | changed
    proof = signed(pending, said.pop("move", plain(move)), signer=signer, **said)
    return play.move(pending, "player", 0, move, proof, plain(move))


def ended(pending):
    if not pending.match.over:
        play.resign(pending, 1)
    return exported(pending)


def caught_at(event, pending, *words):
    return Forgery(ended(pending), event["seq"], words, needs_rules=True)


@forgeries(
    ("move", lambda pending: play.move(pending, "player", 0, first_move(pending))),
    ("proposal", lambda pending: proposals.propose(pending, 0, "abandon")),
    ("resignation", lambda pending: play.resign(pending, 0)),
)
def an_unsigned(_, act):
    pending = seated()
    return caught_at(act(pending), pending, "has no signature")


@forgeries(
    ("key", {"signer": OTHER}),
    ("match", {"match": "00" * 13}),
    ("seat", {"seat": 1}),
    ("decision", {"decision": "d1-0"}),
    ("move", {"move": "resign"}),
)
def a_signature_of_another(_, changed):
    pending = seated()
    return caught_at(moved(pending, **changed), pending, "not that of seat 0's key")


@forgery
def a_signed_pause_that_is_logged_as_an_abandonment():
    pending = seated()
    event = proposals.propose(pending, 0, "abandon", signed(pending, "pause"))
    return caught_at(event, pending, "not that of seat 0's key")


@forgery
def a_withdrawn_proposal_that_is_made_again():
    pending = seated()
    proposals.propose(pending, 0, "abandon", once := signed(pending, "abandon"))
    moved(pending)
    return caught_at(proposals.propose(pending, 0, "abandon", once), pending, "used again")


@forgery
def a_signature_from_the_future():
    pending = seated()
    return caught_at(moved(pending, seen=pending.match.seq + 1), pending, "out of order")


@forgery
def a_signature_on_a_seat_with_no_key():
    pending = seated()
    event = play.resign(pending, 1, signed(pending, "resign", seat=1))
    return caught_at(event, pending, "gave no key")


@forgery
def a_key_that_anyone_can_sign_for():
    pending = seated()
    play.resign(pending, 1)
    pending.events[1]["data"]["signing_key"]["x"] = "AQ" + "A" * 41
    return Forgery(rechained(pending.events), 2, ["prime order"], needs_rules=True)
