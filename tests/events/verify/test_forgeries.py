"""The verifier catches every forgery in tests/forgeries, and clears their honest twins."""

import copy

import pytest

from events.verify.parsing import Unreadable
from tests.exports import verified
from tests.forgeries import FORGERIES
from tests.forgeries.agreements import cancelled_by_the_server, resumed_by_the_server
from tests.forgeries.hearings import FILED, heard
from tests.forgeries.receipts import refusal
from tests.forgeries.tools import caught, edited, rechained, resigned


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forgery_is_caught(name):
    forged = FORGERIES[name]()
    if forged.seq is None:
        with pytest.raises(Unreadable, match=".*".join(forged.words)):
            verified(forged.file, forged.receipts, forged.keys)
    else:
        caught(forged.seq, verified(forged.file, forged.receipts, forged.keys), *forged.words)


def test_the_forgers_tools_change_nothing_by_themselves():
    assert verified(edited(lambda event: True, lambda event: None).file).sound


@pytest.mark.parametrize("act", [resumed_by_the_server, cancelled_by_the_server])
def test_the_server_may_act_once_the_time_is_up(act):
    assert verified(resigned(act(early_ms=0))).sound


def test_the_refusal_of_an_illegal_move_is_sound():
    file, receipt = refusal(legal=False)
    assert verified(file, [receipt]).sound


def test_the_honest_hearing_is_sound_and_only_what_is_new_is_version_2():
    assert verified(rechained(copy.deepcopy(heard()))).sound
    assert [event["v"] for event in heard()[FILED:]] == [1, 2, 2, 1, 2]
