"""When a card may be played, and at what."""

from dataclasses import dataclass, field

from games.cubicles.cards import Asset, Deck, Event
from games.cubicles.state import State
from games.protocol import Seat, described


@dataclass(frozen=True)
class Playable:
    """A card that can be played now, and what the move must name."""

    card: str
    rivals: tuple[Seat, ...] = field(metadata=described("Set `rival` to one of these, if any."))
    targets: tuple[str, ...] = field(metadata=described("Set `target` to one of these, if any."))


def timely(state: State, seat: Seat, card: Event | Asset) -> bool:
    if state.fight:
        return seat == state.fight.defender and card.timing in ("defence", "defence-only")
    if seat != state.turn:
        return False
    if state.step == "attack":
        return card.timing == "attack"
    return state.step in ("wagons", "cya") and card.timing != "defence-only"


def targets(state: State, deck: Deck, seat: Seat, card: Event | Asset) -> list[str] | None:
    """The cards in play that this can act on, or None if it acts on none."""
    if card.action in ("skillz", "clout", "softball"):
        keys = state.holdings[seat]
    elif card.action in ("delegate", "fire", "remove"):
        keys = [key for rival in state.rivals(seat) for key in state.holdings[rival]]
    else:
        return None
    if card.action == "remove":
        return [key for key in keys if key in deck.assets]
    staff = [key for key in keys if key in deck.employees]
    if card.action == "fire":
        return [key for key in staff if deck.employees[key].perk != "tenure"]
    if card.action in ("delegate", "softball"):
        return [key for key in staff if key not in state.delegated]
    return staff


def aim(state: State, deck: Deck, seat: Seat, card: Event | Asset) -> Playable | None:
    """None if the card needs a target and has none."""
    found = targets(state, deck, seat, card)
    if found == []:
        return None
    rivals = state.rivals(seat) if card.action in ("fine", "softball") else ()
    return Playable(card.key, tuple(rivals), tuple(found or ()))


def playable(state: State, deck: Deck, seat: Seat) -> list[Playable]:
    tools = [key for key in state.holdings[seat] if key in deck.tools and key not in state.spent]
    cards = (deck.actions[key] for key in (*dict.fromkeys(state.hands[seat]), *tools))
    aims = (aim(state, deck, seat, card) for card in cards if timely(state, seat, card))
    return [each for each in aims if each]
