"""Players' names: which are allowed, and which count as the same."""

import unicodedata

from events.problem import invalid

LONGEST_NAME = 40
# Joiners are part of ordinary Persian, Indic and emoji spelling.
_JOINERS = "\u200c\u200d"
_FILLERS = "\u034f\u115f\u1160\u2800\u3164\uffa0"


def checked(name: str) -> str:
    name = name.strip()
    if not folded(name):
        raise invalid("name", "A name cannot be blank.")
    if len(name) > LONGEST_NAME:
        raise invalid("name", f"A name has at most {LONGEST_NAME} characters.")
    for letter in name:
        if (
            unicodedata.category(letter) in ("Cc", "Cf", "Cs", "Zl", "Zp")
            and letter not in _JOINERS
        ):
            raise invalid("name", f"A name cannot hold the control character U+{ord(letter):04X}.")
    return name


def folded(name: str) -> str:
    """The same for names that differ only in case, form, spacing or what cannot be seen."""
    seen = "".join(letter for letter in name if not _invisible(letter))
    plain = unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", seen).casefold())
    return " ".join(plain.split())


def _invisible(letter: str) -> bool:
    selects_a_variant = "\ufe00" <= letter <= "\ufe0f"
    return selects_a_variant or letter in _FILLERS or unicodedata.category(letter) == "Cf"
