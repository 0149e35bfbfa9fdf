"""Records a match of every variant again, but for those that `released.sha256` lists.

python -m tests.recorded.record
"""

import gzip
from pathlib import Path

from games import registry
from tests.exports import exported, played

FOLDER = Path(__file__).parent
RECORDINGS = {
    f"{game.key}-{game.version}-{variant.name}.jsonl.gz": (game, variant)
    for game in registry.every_version()
    for variant in game.variants
}


def released():
    """The hash of each recording that must never change, as `sha256sum` writes them."""
    lines = (FOLDER / "released.sha256").read_text().splitlines()
    return {name: digest for digest, name in map(str.split, lines)}


if __name__ == "__main__":
    for name in sorted(RECORDINGS.keys() - released().keys()):
        (FOLDER / name).write_bytes(gzip.compress(exported(played(*RECORDINGS[name])), mtime=0))
        print(name)
