"""An example of each problem's code."""

from typing import Any

import orjson

from events.match.pending_events import PendingEvents
from events.problem import Code, Problem, invalid, no_such_match
from events.proof import receipts
from games.game import AnyGame
from games.protocol import Move, Refusal
from games.shapes import Json, plain
from service.http import problems
from service.http.bodies import too_large
from service.spec.examples.staging import KEY, move_first_seat, started, until_asked
from service.spec.problem_codes import MEANING

_MOST_MOVES = 200


def gather(game: AnyGame) -> Json:
    pending = started(game)
    match, first = pending.match, until_asked(pending)
    answered = match.decisions[0].id
    move_first_seat(pending, first)

    def refused(code: Code, decision: str | None, detail: str = "", **more: Any) -> Problem:
        receipt = receipts.for_refusal(KEY, match, 0, decision, plain(first), code, pending.at)
        return Problem(code, detail or MEANING[code], **more, seq=match.seq, receipt=receipt)

    found = [Problem(code, meaning) for code, meaning in MEANING.items()]
    found += [too_large(), no_such_match(), invalid("colour", "Unknown field.")]
    found += [refused("decision-closed", answered, why="timed-out"), refused("offer-closed", None)]
    refusal = _repeat_until_refused(pending, first)
    found += [refused("illegal-move", match.decisions[0].id, refusal.detail, rule=refusal.rule)]
    return {each.code: orjson.loads(problems.respond(each).get_data()) for each in found}


def _repeat_until_refused(pending: PendingEvents, move: Move) -> Refusal:
    for _ in range(_MOST_MOVES):
        until_asked(pending)
        try:
            move_first_seat(pending, move)
        except Refusal as refusal:
            return refusal
    raise ValueError(f"{move} is never refused, so it makes no example of an illegal move.")
