"""The levels of bot. A bot is given a seat's view, so it cannot see what that seat may not."""

import hmac
from collections.abc import Callable
from typing import Any

from events.match import Match
from events.match.terms import BOT_LEVELS
from games.chance import Chance
from games.game import AnyGame
from games.protocol import Ask, Move, Seat
from projections.views import game_view
from workers.bots.chance import BotChance
from workers.bots.search import Search

Bot = Callable[[AnyGame, Any, Ask, Chance], Move]


def bot_seed(match_seed: str, seat: Seat, moves_made: int) -> bytes:
    """Derives the seed of one bot move. It is one-way, so it reveals nothing about the deal."""
    return hmac.digest(bytes.fromhex(match_seed), b"bot:%d:%d" % (seat, moves_made), "sha256")


def at_random(game: AnyGame, view: Any, ask: Ask, chance: Chance) -> Move:
    return chance.pick(game.choices(game.imagine(view, chance), ask).moves)


def by_heuristic(game: AnyGame, view: Any, ask: Ask, chance: Chance) -> Move:
    return game.heuristic(game.imagine(view, chance), ask, chance)


RULES_OF_THUMB: dict[str, Bot] = {"random": at_random, "heuristic": by_heuristic}
LEVELS = BOT_LEVELS


def answer(match: Match, ask: Ask, search: Search) -> Move:
    """Returns the move that the bot in the asked seat chooses."""
    seat_state = match.seats[ask.seat]
    bot = RULES_OF_THUMB.get(str(seat_state.plan.level), search)
    chance = BotChance(bot_seed(match.terms.seed, ask.seat, seat_state.moves_made))
    return bot(match.game, game_view(match, ask.seat), ask, chance)
