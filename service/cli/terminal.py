"""Terminal output: text with its control codes escaped, and progress bars."""

import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

_JOINERS = "\u200c\u200d"


def printable(text: str) -> str:
    """Returns the text with control codes, line breaks and direction overrides escaped."""
    if text.isprintable():
        return text
    return "".join(
        letter.encode("unicode_escape").decode()
        if unicodedata.category(letter) in ("Cc", "Cf", "Cs", "Zl", "Zp") and letter not in _JOINERS
        else letter
        for letter in text
    )


def say(line: str, *, err: bool = False) -> None:
    """Prints one line, escaped so that users' text cannot control the terminal."""
    click.echo(printable(line).encode(), err=err)


@contextmanager
def progress(doing: str, total: int) -> Iterator[Callable[[int], None]]:
    """Shows a progress bar on standard error. Yields a function that advances it by some steps."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as bars:
        bar, done = bars.add_task(doing, total=total), 0

        def advance(steps: int) -> None:
            nonlocal done
            done += steps
            bars.update(bar, completed=done, total=max(done, total))

        yield advance
