"""The `bot` command, which plays live with an author's function."""

import signal
from pathlib import Path
from typing import TextIO

import click

from service.cli.terminal import printable, say
from service.settings import Settings


@click.command()
@click.argument("function", metavar="MODULE:FUNCTION")
@click.option("--server", required=True, metavar="URL")
@click.option("--token", envvar="HUSTINGS_TOKEN", show_envvar=True, help="Without one it signs up.")
@click.option("--token-file", type=click.File(errors="replace"), help="A file with the token.")
@click.option("--name", help="The name to sign up with.  [default: the function's, and a number]")
@click.option("--game", "games", multiple=True, help="Decline other games. It can be repeated.")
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
) -> None:
    """Play live, with the function that the arena takes.

    It accepts invitations, adds entropy, signs its moves and keeps its receipts. Stop it at any
    time: started again, it goes on with its matches.
    """
    from service.bot import BotError, account
    from service.bot.api import Api
    from service.bot.chooser import Chooser
    from service.bot.folder import BotFolder
    from service.bot.runner import Runner
    from service.bot.seat import Player
    from service.local import StartError, folder
    from workers.bots.custom import BadEntrant, import_from_current_folder, load_custom_bot

    if not server.startswith(("http://", "https://")):
        raise click.BadParameter("Must start with http:// or https://.", param_hint="--server")
    if token_file and not (token := token_file.read().strip()):
        raise click.BadParameter("The file is empty.", param_hint="--token-file")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    import_from_current_folder()
    # Absolute, as the function may change the current folder.
    api, bots = Api(server), data.expanduser().absolute() / "bots"
    try:
        chooser = Chooser(function, load_custom_bot(function))
        account.require_games(api, games)
        folder.prepare(bots.parent)
        me = account.sign_in(api, token or account.own_token(api, bots, function, name))
        player = Player(me["id"], api, BotFolder(bots / me["id"]), chooser, games)
        say(f"Playing as {me['name']}. Invite the player {me['id']}.")
        say(f"Receipts are kept in {player.folder.receipts}.")
        Runner(player, at_once).run()
    except (BotError, BadEntrant, StartError, OSError) as error:
        raise click.ClickException(printable(str(error))) from None
    except KeyboardInterrupt:
        say("Stopped. The clocks of its matches run on until it is started again.", err=True)
