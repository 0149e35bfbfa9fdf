"""`hustings bot`: a client of the public API that plays live with an author's function."""


class BotError(Exception):
    """The bot cannot go on. The message is one line that tells its author what to do."""
