import json
import subprocess
import sys

import pytest

from games import registry
from tests.manual import DOCS
from tests.running import PATIENCE, wait_until
from tests.service.client import over_the_wire

EXAMPLE = DOCS / "examples" / "play.py"
# Random play at a large table takes thousands of requests, and no seed fixes how many.
LONGEST_MATCH = 10 * PATIENCE


def run(*arguments):
    """With no site-packages: the example needs only Python."""
    command = [sys.executable, "-S", EXAMPLE, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=LONGEST_MATCH)


def test_it_plays_four_seats_to_the_end_and_tells_the_whole_story(service):
    api = over_the_wire(service.url)
    began = api.get("/health").headers["Server-Time"]
    played = run(service.url)
    assert (played.returncode, played.stderr) == (0, "")

    def finished():
        matches = api.matches(finished_after=began)
        return [match for match in matches if match["created_at"] > began]

    [match] = wait_until(finished)
    assert [seat["kind"] for seat in match["seats"]] == ["player", "bot", "bot", "bot"]
    assert played.stdout.splitlines() == [event["text"] for event in api.events(match, as_=0)]
    assert "Election Day" in played.stdout.splitlines()[-1]


VARIANTS = {f"{g.key}-{v.name}": (g.key, v) for g in registry.newest() for v in g.variants}


@pytest.mark.thorough
@pytest.mark.parametrize(("game", "variant"), VARIANTS.values(), ids=VARIANTS)
def test_it_finishes_every_variant(service, game, variant):
    played = run(service.url, game, str(variant.seats), json.dumps(dict(variant.options)))
    assert (played.returncode, played.stderr) == (0, "")
    assert played.stdout.endswith((" the match.\n", "The match is a draw.\n"))


def test_it_passes_on_a_refusal_in_one_line(service):
    played = run(service.url, "chess")
    assert played.returncode == 1
    [line] = played.stderr.splitlines()
    assert "no such game" in line
