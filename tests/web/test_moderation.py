"""What the pages show of a player who has been deleted, and of a match that is cancelled."""

import pytest

from tests.service.client import SEED

pytestmark = pytest.mark.thorough


def test_a_rival_deletes_their_account_in_mid_match(visit, wire):
    gus, hal = wire.sign_up(), wire.sign_up()
    match = gus.start(hal, seed=SEED)
    hal.act(match, "messages", text="Forget me").ok(201)
    dispute = hal.act(match, "disputes", seq=1, reason="And this").ok(201)
    watcher = visit(f"match/{match['id']}", gus).click("Talk").sees("Forget me")
    assert hal.request("DELETE", "/v1/me").status == 204
    watcher.sees("This message was removed.").sees("The log is whole and signed.")
    watcher.sees("cause to remove a player").sees("Deleted player")
    watcher.inspect("deleted-rival")
    watcher.open(f"dispute/{dispute['id']}").sees("These words have been erased.")


def test_the_operator_cancels_a_match_in_play(service, visit, wire):
    ivy = wire.sign_up()
    match = ivy.start(wire.sign_up(), first_seat=0, seed=SEED)
    watcher = visit(f"match/{match['id']}", ivy)
    assert service.run("match", "cancel", match["id"]).returncode == 0
    watcher.sees("This match was called off.").sees("cancelled by the operator")
    watcher.inspect("cancelled-in-play")
