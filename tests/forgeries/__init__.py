"""Every forgery that we know of. Each goes through the verifier, the browser and verify.mjs.

To add one, write a function under `@forgery` in one of the modules imported here.
"""

from tests.forgeries import agreements, files, forks, hearings, play, receipts, removals, signatures
from tests.forgeries.tools import FORGERIES

__all__ = [
    "FORGERIES",
    "agreements",
    "files",
    "forks",
    "hearings",
    "play",
    "receipts",
    "removals",
    "signatures",
]
