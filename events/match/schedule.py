"""What a match is waiting for: its next deadline, and the moves that the server must play."""

from typing import NamedTuple

from events.match.state import Match
from games.protocol import Ask

LONGEST_PAUSE_MS = 30 * 86_400_000


class BotTask(NamedTuple):
    """Something that a bot, or the autopilot of a departed seat, must answer from `at` on."""

    at: int
    ask: Ask
    # None for an offer.
    decision: str | None


def bot_tasks(match: Match) -> list[BotTask]:
    """Returns the open tasks, soonest first."""
    if match.status != "playing" or match.paused:
        return []
    found = []
    for seat, decision in match.decisions.items():
        seat_state = match.seats[seat]
        if seat_state.is_playing_bot:
            # A delay for show must never run a bot out of time.
            half_its_time = match.terms.clock.allowance_ms(decision.ask.reaction) // 2
            delay = min(match.terms.bot_delay_ms, half_its_time)
            found.append(BotTask(decision.opened_at + delay, decision.ask, decision.id))
        elif seat_state.status != "playing":
            found.append(BotTask(decision.opened_at, decision.ask, decision.id))
    offers = [ask for ask in match.game.offers(match.state) if match.seats[ask.seat].is_bot]
    # An offer lapses with the turn, so it goes before any decision.
    return [BotTask(match.at, ask, None) for ask in offers] + sorted(found)


def awaited_players(match: Match) -> set[str]:
    """Returns the players who have a decision or an offer to answer."""
    if match.status != "playing" or match.paused:
        return set()
    asked = [*match.decisions, *(ask.seat for ask in match.game.offers(match.state))]
    seats = (match.seats[seat] for seat in asked)
    return {seat.player for seat in seats if seat.player and seat.status == "playing"}


def next_deadline(match: Match) -> int | None:
    """Returns when the server must next act for players who have not, as far as the log says."""
    if match.paused_at is not None:
        return match.paused_at + LONGEST_PAUSE_MS
    if match.status == "waiting":
        return match.join_by
    return min((decision.deadline for decision in match.decisions.values()), default=None)


def is_ticking(match: Match) -> bool:
    """Whether a clock is running against the players, so that an outage would cost them time."""
    return not match.paused and next_deadline(match) is not None


def has_people(match: Match) -> bool:
    """Whether a person is still playing."""
    return any(seat.status == "playing" and not seat.is_bot for seat in match.seats)
