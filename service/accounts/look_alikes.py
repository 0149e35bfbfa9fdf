"""Finds the names that a reader could mistake for each other, by Unicode's confusables (UTS 39)."""

import re
import unicodedata
from functools import cache

from service.accounts.names import folded, visible

# Unseen marks that `folded` keeps. It cannot change, as stored keys are made from it.
_UNSEEN_MARKS = re.compile("[\u17b4\u17b5\u180b-\u180f\U000e0100-\U000e01ef]")


def forms(name: str) -> set[str]:
    """Returns a name's look-alike forms. Two names look alike if they share one.

    One form is not enough: `I` looks like `l`, but is the capital of `i`.
    """
    seen = " ".join(_UNSEEN_MARKS.sub("", visible(name)).split())
    # A Cyrillic or Greek capital may look Latin though its small letter does not.
    capitals_read = "".join(each if each.isascii() else _skeleton(each) for each in seen)
    in_any_case = {folded(_skeleton(folded(each))) for each in (seen, capitals_read)}
    return {_skeleton(seen), *in_any_case}


def _skeleton(text: str) -> str:
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).translate(_prototypes()))


@cache
def _prototypes() -> dict[int, str]:
    """Maps each confusable character to the text that stands for its whole group."""
    # Not at the top: most processes never need this table, which takes megabytes.
    from confusable_homoglyphs.confusables import confusables_data

    # The library lists each pair both ways, and puts direction marks around right-to-left text.
    alike = {
        text.strip("\u200e"): [each["c"].strip("\u200e") for each in others]
        for text, others in confusables_data.items()
    }
    return {
        ord(text): max([text, *others], key=lambda each: (len(alike[each]), len(each), each))
        for text, others in alike.items()
        if len(text) == 1
    }
