"""docs/campaign-secrets.md agrees with the game."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

from games import shapes
from games.campaign_secrets.cards import spread
from games.campaign_secrets.moves import Defend
from tests.games.campaign_secrets.given import COST_1_BENEFIT_4, GAME, REVEAL_3, given

PAGE = (Path(__file__).parents[3] / "docs" / "campaign-secrets.md").read_text(encoding="utf-8")
SECRETS = {1: ["rented-family-dog"], 2: [COST_1_BENEFIT_4]}


@pytest.mark.parametrize("example", re.findall(r'`(\{"type".*\})`', PAGE))
def test_an_example_move_is_accepted(example):
    move = shapes.load_move(GAME, json.loads(example))
    if isinstance(move, Defend):
        match = given([10] * 3, {0: [REVEAL_3], 1: move.cards}, SECRETS)
        step = match.plays(REVEAL_3, on=1, secret=1).play(1, move)
    else:
        step = given([10] * 3, {0: [move.card]}, SECRETS).play(0, move)
    assert "card.wasted" not in [effect.type for effect in step.effects]


def test_the_card_counts_are_the_decks():
    listed = {kind: int(count) for kind, count in re.findall(r"\| `(\w+)` \| (\d+) \|", PAGE)}
    assert listed == Counter(GAME.cards[key].type for key in spread(GAME.deck.copies))
