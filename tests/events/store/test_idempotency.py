from events.store.idempotency import LEASE_MS, IdempotencyClaim


def test_a_slow_try_that_is_refused_does_not_free_the_key_of_its_retry(referee, clock):
    def claim():
        return IdempotencyClaim(referee.store, "ada", "key", b"request")

    slow = claim()
    clock.ms += LEASE_MS
    claim().keep({"status": 201})
    slow.drop()
    assert claim().reply == {"status": 201}
