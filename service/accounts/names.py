"""Players' names: which are allowed, and which count as the same."""

import re
import unicodedata

from events.problem import invalid

LONGEST_NAME = 40
# Joiners are part of ordinary Persian, Indic and emoji spelling. Direction marks settle the order
# of mixed scripts and, unlike overrides, cannot turn a word around.
_JOINERS, _DIRECTION_MARKS = "\u200c\u200d", "\u200e\u200f\u061c"
_FILLERS = "\u034f\u115f\u1160\u2800\u3164\uffa0"
# A region's flag is a black flag, the region's code in tag characters, and a closing tag.
_FLAG = re.compile("(\U0001f3f4[\U000e0030-\U000e0039\U000e0061-\U000e007a]{3,7}\U000e007f)")
# Only these are widely drawn. Any other shows as the black flag.
_DRAWN_FLAGS = {
    "\U0001f3f4" + "".join(chr(0xE0000 + ord(letter)) for letter in region) + "\U000e007f"
    for region in ("gbeng", "gbsct", "gbwls")
}


def checked(name: str, longest: int = LONGEST_NAME, field: str = "name") -> str:
    """Returns a name without the space around it. Raises `invalid` if it is not allowed."""
    name = name.strip()
    if not folded(name):
        raise invalid(field, "A name cannot be blank.")
    if len(name) > longest:
        raise invalid(field, f"A name has at most {longest} characters.")
    for letter in _FLAG.sub("", name):
        if (
            unicodedata.category(letter) in ("Cc", "Cf", "Cs", "Zl", "Zp")
            and letter not in _JOINERS + _DIRECTION_MARKS
        ):
            raise invalid(field, f"A name cannot hold the control character U+{ord(letter):04X}.")
    return name


def folded(name: str) -> str:
    """The same for names that differ only in case, form, spacing or what cannot be seen."""
    plain = unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", visible(name)).casefold())
    return " ".join(plain.split())


def visible(name: str) -> str:
    """Returns a name without the characters that make no difference to how it is drawn."""
    return "".join(
        part if part in _DRAWN_FLAGS else "".join(each for each in part if not _invisible(each))
        for part in _FLAG.split(name)
    )


def _invisible(letter: str) -> bool:
    selects_a_variant = "\ufe00" <= letter <= "\ufe0f"
    return selects_a_variant or letter in _FILLERS or unicodedata.category(letter) == "Cf"
