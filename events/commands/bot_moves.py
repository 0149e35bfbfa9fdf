"""The command that plays for a bot, or for a seat whose player has left."""

from events.commands.submitting import submit
from events.match import Match, play, schedule
from events.match.pending_events import PendingEvents
from events.match.schedule import BotTask
from events.store.referee import Referee
from events.store.repository import Recorded
from games.protocol import Move


class WrongKindOfMove(Exception):
    """An anytime move for a decision, or the other way round."""


class Unplayable(Exception):
    """The game would not take a move at `seq`. The cause says why."""

    def __init__(self, seq: int) -> None:
        self.seq = seq


def play_bot_move(
    referee: Referee, match_id: str, task: BotTask, move: Move | None, hold_ms: int
) -> Recorded[Match]:
    """Plays a bot's move, or the default one for None, if its task is still open.

    Other workers are kept off the match for `hold_ms` afterwards. Raises Unplayable.
    """

    def answer(pending: PendingEvents) -> None:
        match, seq = pending.match, pending.match.seq
        if not _is_open(match, task):
            return
        pending.at, pending.hold_bots_ms = max(pending.at, task.at), hold_ms
        try:
            chosen = move or match.game.default(match.state, task.ask)
            if chosen.anytime != (task.decision is None):
                raise WrongKindOfMove
            play.move(pending, "bot" if move else "autopilot", task.ask.seat, chosen)
        except Exception as error:
            raise Unplayable(seq) from error

    return submit(referee, match_id, answer)


def _is_open(match: Match, task: BotTask) -> bool:
    open_tasks = schedule.bot_tasks(match)
    return any((each.ask, each.decision) == (task.ask, task.decision) for each in open_tasks)
