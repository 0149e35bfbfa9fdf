import json
import shutil
import sys

import pytest
from click.testing import CliRunner

from service.cli import main
from tests.exports import verified
from tests.manual import DOCS
from tests.running import hustings
from tests.service.contract import fit
from workers.bots.arena import Arena, MatchOutcome
from workers.bots.scores import interval, scores


@pytest.mark.thorough
def test_a_seed_gives_the_same_scores_on_any_number_of_cores():
    command = ("arena", "cubicles", "random", "heuristic", "--matches", 10, "--json")
    one, two = (hustings(*command, "--option", "auction=true", "--jobs", jobs) for jobs in (1, 2))
    found = json.loads(one.stdout)
    assert (one.stdout, "Playing" in one.stderr) == (two.stdout, True)
    assert sum(found["wins"]) + found["draws"] == sum(found["wins_by_seat"]) + found["draws"] == 10
    assert found["wins"][1] >= 8


def test_each_deal_is_played_from_every_seat():
    arena = Arena("campaign-secrets", ["heuristic"] * 3, {}, "0", 1)
    outcomes = [arena.play(number) for number in range(4)]
    assert [outcome.entrants for outcome in outcomes[:3]] == [[0, 1, 2], [1, 2, 0], [2, 0, 1]]
    assert outcomes[0][1:] == outcomes[1][1:] == outcomes[2][1:] != outcomes[3][1:]


def test_a_draw_counts_half_and_intervals_are_wilsons():
    found = scores(
        "ab",
        [
            MatchOutcome([0, 1], [0], 10),
            MatchOutcome([1, 0], [1], 20),
            MatchOutcome([0, 1], [], 30),
        ],
    )
    assert (found["wins"], found["draws"], found["wins_by_seat"]) == ([2, 0], 1, [1, 1])
    assert found["shares"] == [0.8333, 0.1667]
    assert (interval(0.5, 100), interval(0, 10)) == ([0.4038, 0.5962], [0, 0.2775])


@pytest.mark.thorough
def test_an_authors_bot_plays_and_its_matches_can_be_replayed(tmp_path):
    shutil.copy(DOCS / "examples" / "greedy.py", tmp_path)
    (tmp_path / "spy.py").write_text(
        "import greedy, json\ndef choose(view):\n"
        "    print('thinking')\n    json.dump(view, open('view.json', 'w'))\n"
        "    return greedy.choose(view)\n"
    )
    command = ("arena", "election-night", "spy:choose", "random", "--matches", 2, "--jobs", 1)
    done = hustings(*command, "--save", "kept", cwd=tmp_path)
    assert done.stdout.startswith("election-night: 2 matches")
    view = json.loads((tmp_path / "view.json").read_text())
    fit("#/components/schemas/View", view)
    assert view["state"]["hands"] is None
    files = sorted((tmp_path / "kept").iterdir())
    assert [verified(file.read_bytes(), keys=None).sound for file in files] == [True, True]
    assert "spy:choose nominates" in hustings("replay", files[0]).stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("cubicle random random", "Did you mean `cubicles`"),
        ("cubicles random", "2 to 8 seats"),
        ("cubicles random clever", "not a level (random, heuristic, search)"),
        ("cubicles random absent:bot", "Cannot load"),
        ("cubicles random random --option auction=3", "auction: Not a valid boolean"),
    ],
)
def test_a_wrong_entry_is_named(arguments, words, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])  # the command adds the current folder
    done = CliRunner().invoke(main, f"arena {arguments} --matches 1", catch_exceptions=False)
    assert (done.exit_code, done.stdout) == (1, "")
    assert words in done.stderr.splitlines()[-1]


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("function", "words"), [("len", "as a dict, not int"), ("dict", "refused")]
)
def test_a_wrong_move_is_named(function, words):
    done = hustings("arena", "cubicles", "random", f"builtins:{function}", "--matches", 1)
    assert (done.returncode, done.stdout) == (1, "")
    assert words in done.stderr.splitlines()[-1]
