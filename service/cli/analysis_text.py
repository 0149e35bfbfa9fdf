"""A match's analysis in words, for `hustings replay --analyse`."""

from collections.abc import Iterator, Sequence

from workers.bots.analysis_types import Position

# Luck below this is not worth a reader's time.
_NOTABLE_LUCK = 0.05


def remarks(position: Position, names: Sequence[str]) -> Iterator[str]:
    """Yields the lines that follow an event."""
    chances = zip(names, position["chances"], strict=True)
    yield "Chances: " + ", ".join(f"{name} {chance:.0%}" for name, chance in chances)
    luck = zip(names, position["luck"], strict=True)
    if lucky := [f"{name} {100 * gain:+.0f}" for name, gain in luck if abs(gain) >= _NOTABLE_LUCK]:
        yield f"Luck, in points: {', '.join(lucky)}"
    if better := position.get("better"):
        yield f"Better by {100 * better['cost']:.0f} points: {better['label'].format(*names)}"


def summary(positions: Sequence[Position], names: Sequence[str]) -> Iterator[str]:
    """Yields the marked moves, costliest first."""
    marked = [(each["better"], each) for each in positions if "better" in each]
    yield "The moves that cost the most:" if marked else "No move is marked as a clear mistake."
    for better, position in sorted(marked, key=lambda each: -each[0]["cost"]):
        played, label = (text.format(*names) for text in (better["played"], better["label"]))
        cost = f"{names[position['seat'] or 0]} gave up {100 * better['cost']:.0f} points"
        yield f'{position["seq"]:>5}  {cost} with "{played}". Better: "{label}".'
