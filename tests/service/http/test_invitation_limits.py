import pytest

from tests.service.client import for_good, wanted


@pytest.mark.parametrize("listed", [False, True])
def test_one_player_has_only_so_many_invitations_open_to_another(
    hustings, limited, ada, ben, cat, listed
):
    strict = ada.through(limited(open_invitations=3))
    sent = [strict.create("me", ben) for _ in range(3)]
    if listed:
        hustings.projector.catch_up()
        hustings.store.redis.delete(*hustings.store.redis.keys("proj:invited:*"))
    strict.create("me", cat)
    for player, answer in ((ben, "join"), (ben, "leave"), (ada, "cancel")):
        strict.post("/v1/matches", **wanted("me", ben)).problem(429, "rate-limited")
        player.act(sent.pop(), answer).ok(201)
        strict.create("me", ben)


def test_a_player_has_only_so_many_blocks(limited, ada, ben, cat):
    strict = ada.through(limited(blocks=1))
    assert [strict.request("PUT", f"/v1/me/blocks/{ben.id}").status for _ in "12"] == [204, 204]
    for_good(strict.request("PUT", f"/v1/me/blocks/{cat.id}"))
