"""The work that a match is waiting for. It follows from the match, and only an append sets it."""

from typing import Literal, NamedTuple

from events.match import Match
from events.store.keys import partition_key
from games.protocol import Ask

Lane = Literal["timeouts", "bots", "bots-alone"]
LANES: tuple[Lane, ...] = ("timeouts", "bots", "bots-alone")


def lane_key(partition: int, lane: Lane) -> str:
    """A sorted set of match ids, by when each next needs a worker."""
    return f"{partition_key(partition, 'due')}:{lane}"


class BotTask(NamedTuple):
    """Something that a bot, or the autopilot of a departed seat, must answer from `at` on."""

    at: int
    ask: Ask
    decision: str | None


def bot_tasks(match: Match) -> list[BotTask]:
    """Soonest first. An offer has no decision."""
    if match.status != "playing":
        return []
    found = []
    for seat, decision in match.decisions.items():
        seat_state = match.seats[seat]
        if seat_state.is_bot:
            # A delay for show must never run a bot out of time.
            half_its_time = match.terms.clock.allowance_ms(decision.ask.reaction) // 2
            delay = min(match.terms.bot_delay_ms, half_its_time)
            found.append(BotTask(decision.opened_at + delay, decision.ask, decision.id))
        elif seat_state.status != "playing":
            found.append(BotTask(decision.opened_at, decision.ask, decision.id))
    offers = [ask for ask in match.game.offers(match.state) if match.seats[ask.seat].is_bot]
    # An offer lapses with the turn, so it goes before any decision.
    return [BotTask(match.at, ask, None) for ask in offers] + sorted(found)


def next_deadline(match: Match) -> int | None:
    return min((decision.deadline for decision in match.decisions.values()), default=None)


def bot_lane(match: Match) -> Lane:
    watched = any(
        seat_state.status == "playing" and not seat_state.is_bot for seat_state in match.seats
    )
    return "bots" if watched else "bots-alone"
