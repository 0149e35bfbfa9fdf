from workers.fair_queue import FairQueue


def crowded():
    queue = FairQueue()
    for number in range(1000):
        queue.add(f"busy {number % 10}", f"match {number}", 0)
    for _ in range(10):
        queue.pop()
    return queue


def test_an_account_with_one_match_does_not_wait_for_a_round_of_busy_ones():
    queue = crowded()
    for _ in range(20):
        queue.add("modest", "mine", 0)
        assert queue.pop()[0] == "mine"
        queue.pop()


def test_an_account_that_always_has_one_match_cannot_shut_the_others_out():
    queue, served = crowded(), []
    for _ in range(120):
        queue.add("modest", "mine", 0)
        served.append(queue.pop()[0])
    assert len(set(served)) > 10
