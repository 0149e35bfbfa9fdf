"""Round-robin pairings, by the circle method."""

from collections.abc import Sequence

from events.tournament.pairing import Table


def rounds_in_a_cycle(entrants: int) -> int:
    """Returns how many rounds it takes for everyone to meet once."""
    return entrants - 1 + entrants % 2


def tables(seeds: Sequence[str], round_: int) -> list[Table]:
    """Returns a round's tables. Every second cycle has the seats the other way round."""
    size = rounds_in_a_cycle(len(seeds))
    cycle, turn = divmod(round_ - 1, size)
    found: list[Table] = []
    for step in range(1, size // 2 + 1):
        ahead, behind = seeds[(turn + step) % size], seeds[(turn - step) % size]
        found.append((ahead, behind) if step % 2 else (behind, ahead))
    # The last of an even number stays outside the circle. With an odd number, this is the bye.
    odd_one_out = (seeds[turn], *seeds[size:])
    found.append(odd_one_out[::-1] if turn % 2 else odd_one_out)
    return [table[::-1] for table in found] if cycle % 2 else found
