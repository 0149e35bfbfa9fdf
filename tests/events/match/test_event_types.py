"""Typed events keep old bytes exact, and hide whatever they do not declare public."""

import shutil
import subprocess
import sys
from dataclasses import dataclass, field, fields
from pathlib import Path

import pytest

from events.event import FORMAT_VERSION, canonical
from events.fields import public
from events.match.event_types import EVENT_TYPES
from events.match.event_types.base import EventData, audiences
from events.verify.redecide import COMMANDS
from games import registry
from games.codec import decode, encode
from games.protocol import described
from tests.exports import played
from tests.recorded.record import FOLDER, released

ROOT = Path(__file__).parents[3]
# A line of each class, before which the test below adds a field.
PLACES = {
    "terms": ("events/match/terms.py", "    rematch_of: str | None"),
    "every move": ("games/protocol.py", "    anytime: ClassVar[bool]"),
    "every effect": ("games/protocol.py", "    rule: str = field(kw_only=True)"),
}


def verify_with_added_fields(folder, places, since, recordings):
    """Runs `hustings verify` from a copy of the source whose classes have one more field."""
    for package in ("events", "games"):
        shutil.copytree(ROOT / package, folder / package)
    for file, line in (PLACES[place] for place in places):
        metadata = described("A later addition.", since=since)
        added = f"    colour: str | None = field(default=None, kw_only=True, metadata={metadata})\n"
        source = (
            (folder / file).read_text().replace("import dataclass\n", "import dataclass, field\n")
        )
        assert source.count(line) == 1
        (folder / file).write_text(source.replace(line, added + line))
    command = [sys.executable, "-m", "service", "verify", *recordings]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.mark.thorough
def test_every_recording_verifies_after_terms_moves_and_effects_gain_a_field(tmp_path):
    recordings = sorted(FOLDER.glob("*.jsonl.gz"))
    run = verify_with_added_fields(tmp_path, PLACES, 2, recordings)
    assert (run.returncode, run.stdout.count(": sound")) == (0, len(recordings)), run.stderr


@pytest.mark.thorough
@pytest.mark.parametrize("place", PLACES)
def test_a_field_that_is_added_without_a_version_is_noticed(tmp_path, place):
    run = verify_with_added_fields(tmp_path, [place], None, [FOLDER / min(released())])
    assert (run.returncode, "NOT SOUND" in run.stdout) == (1, True), run.stderr


@dataclass(frozen=True)
class Inner:
    colour: str | None = field(default=None, metadata=described("A later addition.", since=3))


@dataclass(frozen=True, kw_only=True)
class Painted(EventData):
    parts: tuple[Inner, ...] = public(key="in")
    undeclared: int = 0

    def apply(self, match, event): ...

    def sentences(self, scene): ...


@pytest.mark.parametrize(
    ("colour", "stored", "version"), [(None, {}, 1), ("red", {"colour": "red"}, 3)]
)
def test_an_event_has_the_version_of_the_newest_field_that_it_uses(colour, stored, version):
    data = Painted(parts=(Inner(colour),))
    assert encode(data) == ({"in": [stored], "undeclared": 0}, version)
    assert decode(Painted, encode(data).data) == data


def test_a_field_is_hidden_unless_it_names_its_audience():
    assert audiences(Painted) == {"in": "everyone", "undeclared": "nobody"}


@pytest.mark.parametrize("key", registry.keys())
def test_reading_and_writing_an_event_gives_the_same_bytes(key):
    game = registry.find(key)
    for event in played(game, game.variants[0]).events:
        data = decode(EVENT_TYPES[event["type"]], event["data"], game)
        assert canonical(encode(data).data) == canonical(event["data"])


def test_the_verifier_can_decide_every_type_again():
    assert COMMANDS.keys() == EVENT_TYPES.keys()


def test_the_logs_version_covers_every_type_and_field():
    shapes = [*EVENT_TYPES.values()]
    for game in registry.every_version():
        shapes += [*game.move_types, *game.effect_types]
    added = [getattr(shape, "since", 1) for shape in shapes]
    added += [f.metadata.get("metadata", {}).get("since", 1) for s in shapes for f in fields(s)]
    assert max(added) == FORMAT_VERSION
