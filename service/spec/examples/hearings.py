"""The examples of a dispute, its case file, a reply and a ruling."""

from typing import Any

from events.commands.disputes import words_hash
from events.match import Match, disputes
from events.proof import receipts
from games.game import AnyGame
from games.shapes import Json
from projections import disputes as dispute_views
from projections import views
from projections.case_file import case_file
from projections.reader import Look
from service.pages import Page
from service.spec.examples.staging import (
    ENTROPY,
    KEY,
    PLAYER_ID,
    PRESENTER,
    RIVAL_ID,
    move_first_seat,
    started,
    until_asked,
)


def gather(game: AnyGame) -> Json:
    pending = started(game, RIVAL_ID)
    match, moved = pending.match, move_first_seat(pending, until_asked(pending))
    receipt = receipts.for_move(KEY, moved)
    filing = {"seq": moved["seq"], "reason": "That card should not count.", "receipts": [receipt]}
    ruling = {"verdict": "rejected", "remedy": "none", "reason": "The rules allow it."}
    check = {"finding": "agrees", "detail": f"The receipt agrees with event {moved['seq']}."}
    said: Json = {}

    def digest(**words: Any) -> str:
        hashed = words_hash({"salt": ENTROPY, **words})
        said[hashed] = {"salt": ENTROPY, "checks": [check], **words}
        return hashed

    def shown() -> dispute_views.DisputeView:
        outline = dispute_views.outline(match, filed["seq"])
        one = dispute_views.worded(outline, views.summary(match), said, None, arbiter=True)
        return PRESENTER.dispute(one)

    before = Match.replayed(pending.events[:-1])
    case = case_file(Look(match, 0), before, moved, PRESENTER.seat_names(match), [], [])
    if case.view:
        PRESENTER.view(case.view, None)
    words = digest(reason=filing["reason"], receipts=[receipt])
    filed = disputes.file(pending, PLAYER_ID, moved["seq"], words)
    found: Json = {"CaseFile": case, "NewDispute": filing, "NewRuling": ruling, "Dispute": shown()}
    answer = {"reason": "The card was played in turn."}
    disputes.reply(pending, RIVAL_ID, filed["seq"], digest(**answer))
    found |= {"NewDisputeReply": answer, "Dispute:reply_to_dispute": shown()}
    words = digest(reason=ruling["reason"])
    disputes.rule(pending, PLAYER_ID[::-1], filed["seq"], "rejected", "none", None, words)
    return found | {"DisputeList": Page([found["Dispute"]]), "Dispute:rule_on_dispute": shown()}
