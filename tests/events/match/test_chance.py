import itertools
from collections import Counter

from events.match import chance, seating
from events.match.chance import SeededChance, new_seed
from tests.matches import ADA, BEN, SEED, in_memory

# From sha256sum and `openssl dgst -sha256 -mac HMAC`, for SEED and the entropy of seat 0.
ENTROPY = "ab" * 32
COMMITMENT = "9985b2e4b9b71b28ce59ea5ce77f0b110637b625c6d7f41e982c9510940a2056"
SALT_7 = "48a9fa1826fca1552468afbdb44d5529714296e1fc1b08b20b984c6c386f78a4"
KEY = bytes.fromhex("fe3036f7d16805dc11101794190b8c0fddf3ed4d96b39e6d9a65567058a8154d")
DRAWS = [0xAF9554E214B3A94C, 0xD8DD1FF67522FB9B, 0xEA7E3DBECE2FAE3B, 0xB17CBCDC43C233A7]


def test_the_recipe_gives_its_vectors():
    assert chance.commitment(SEED) == COMMITMENT
    assert chance.salt(SEED, 7) == SALT_7
    assert chance.match_key(SEED, [ENTROPY, None]) == KEY
    dice = SeededChance(KEY)
    assert [dice.roll(6) for _ in DRAWS] == [draw % 6 + 1 for draw in DRAWS]


def test_draws_go_on_from_their_count():
    assert SeededChance(KEY, drawn=2).below(2**64) == DRAWS[2]


def test_a_draw_that_would_bias_the_die_is_thrown_away():
    # A bound over half the span fits in it once, so every draw from the bound up is unfair.
    number = next(n for n in range(3) if DRAWS[n] > max(2**63, DRAWS[n + 1]))
    dice = SeededChance(KEY, drawn=number)
    assert (dice.below(DRAWS[number]), dice.drawn) == (DRAWS[number + 1], number + 2)


def test_every_order_of_a_shuffle_is_as_likely():
    dice = SeededChance(KEY)
    seen = Counter(tuple(dice.shuffled(range(4))) for _ in range(12_000))
    chi_squared = sum((seen[o] - 500) ** 2 / 500 for o in itertools.permutations(range(4)))
    assert chi_squared < 49.7  # one chance in 1,000, at 23 degrees of freedom


def deal(*entropies):
    pending = in_memory("open", "open")
    for seat, player in enumerate([ADA, BEN]):
        seating.join(pending, player, seat, entropies[seat])
    seating.start_if_full(pending)
    return repr(pending.events[-1]["data"]["effects"])


def test_entropy_changes_the_deal_and_so_does_the_seat_that_gave_it():
    assert deal(ENTROPY, None) == deal(ENTROPY, None)
    assert len({deal(None, None), deal(ENTROPY, None), deal(None, ENTROPY)}) == 3


def test_with_no_entropy_the_key_is_still_not_the_public_commitment():
    for seats in range(7):
        assert chance.match_key(SEED, [None] * seats).hex() not in (COMMITMENT, SEED)


def test_new_seeds_are_32_bytes_and_differ():
    """This is the real function. Those that call it through its module get a fixed series."""
    seeds = {bytes.fromhex(new_seed()) for _ in range(100)}
    assert [len(seed) for seed in seeds] == [32] * 100
