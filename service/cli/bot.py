"""The `bot` command, which plays live with an author's function."""

import re
import signal
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TextIO

import click

from service.cli.arena import parse_option
from service.cli.common import server_option
from service.cli.terminal import printable, say
from service.settings import Settings


@click.command()
@click.argument("function", metavar="MODULE:FUNCTION")
@server_option
@click.option("--token", envvar="HUSTINGS_TOKEN", show_envvar=True, help="Without one it signs up.")
@click.option("--token-file", type=click.File(errors="replace"), help="A file with the token.")
@click.option("--name", help="The name to sign up with.  [default: the function's, and a number]")
@click.option("--game", "games", multiple=True, help="Decline other games. It can be repeated.")
@click.option("--tournament", metavar="ID", help="Enter it, and exit when it is over.")
@click.option("--seek", metavar="GAME", help="Seek opponents, for one match after another.")
@click.option(
    "--matches",
    type=click.IntRange(1),
    metavar="N",
    help="With --seek: exit after this many.  [default: no end]",
)
@click.option("--seats", type=int, metavar="N", help="With --seek: the table's size.  [default: 2]")
@click.option("--option", multiple=True, metavar="NAME=VALUE", help="With --seek: a game's option.")
@click.option(
    "--clock", multiple=True, metavar="NAME=VALUE", help="With --seek: as in move_seconds=10."
)
@click.option("--rated", is_flag=True, default=None, help="With --seek: for ratings.")
@click.option(
    "--at-once",
    type=click.IntRange(1),
    default=50,
    show_default=True,
    metavar="N",
    help="Invitations wait while it is in this many matches.",
)
@click.option(
    "--data",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    default=Settings.data,
    envvar="HUSTINGS_DATA",
    help="The folder for its token, signing key and receipts.",
)
def bot(
    function: str,
    server: str,
    token: str | None,
    token_file: TextIO | None,
    name: str | None,
    games: tuple[str, ...],
    at_once: int,
    data: Path,
    tournament: str | None,
    seek: str | None,
    **seeking: Any,
) -> None:
    """Play live, with the function that the arena takes.

    It accepts invitations, and can seek opponents or enter a tournament. It adds entropy, signs its
    moves and keeps its receipts. Stop it at any time: started again, it goes on where it was.
    """
    from service.bot import BotError, account
    from service.bot.api import Api
    from service.bot.chooser import Chooser
    from service.bot.folder import BotFolder
    from service.bot.runner import Runner
    from service.bot.seat import Player
    from service.bot.seeker import Seeker
    from service.bot.tournament import Entrant
    from service.local import StartError, folder
    from workers.bots.custom import BadEntrant, import_from_current_folder, load_custom_bot

    if token_file and not (token := token_file.read().strip()):
        raise click.BadParameter("The file is empty.", param_hint="--token-file")
    if tournament is not None and not re.fullmatch("[0-9a-f]{26}", tournament):
        raise click.BadParameter("Must be a tournament's id.", param_hint="--tournament")
    terms, seeker = _seek_terms(seek, seeking), None
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    import_from_current_folder()
    # Absolute, as the function may change the current folder.
    api, bots = Api(server), data.expanduser().absolute() / "bots"
    try:
        chooser = Chooser(function, load_custom_bot(function))
        account.require_games(api, games)
        folder.prepare(bots.parent)
        me = account.sign_in(api, token or account.own_token(api, bots, function, name))
        accepted = set(games)
        player = Player(me["id"], api, BotFolder(bots / me["id"]), chooser, accepted)
        say(f"Playing as {me['name']}. Invite the player {me['id']}.")
        say(f"Receipts are kept in {player.folder.receipts}.")
        runner, goals = Runner(player, at_once), list[Callable[[], None]]()
        asked_for = []
        if tournament:
            entrant = Entrant(player, tournament)
            asked_for.append(entrant.enter())
            goals.append(entrant.await_end)
        if terms:
            seeker = Seeker(player, terms, seeking["matches"])
            asked_for.append(terms["game"])
            goals.append(partial(seeker.run, runner.play))
        if accepted:
            accepted.update(asked_for)
        runner.run(goals)
    except (BotError, BadEntrant, StartError, OSError) as error:
        raise click.ClickException(printable(str(error))) from None
    except KeyboardInterrupt:
        say("Stopped. The clocks of its matches run on until it is started again.", err=True)
        if seeker:
            seeker.withdraw()


def _seek_terms(game: str | None, flags: dict[str, Any]) -> dict[str, Any] | None:
    """Returns the body of each seek, which the server checks, or None if there is no --seek."""
    if game is None:
        for name, value in flags.items():
            if value not in (None, ()):
                raise click.UsageError(f"--{name} needs --seek.")
        return None
    return {
        "game": game,
        "seats": 2 if flags["seats"] is None else flags["seats"],
        "options": dict(map(parse_option, flags["option"])),
        "clock": dict(map(parse_option, flags["clock"])),
        "rated": bool(flags["rated"]),
    }
