"""Every type of event in a match's log: its fields, who may see them, its change and its words.

Defining a subclass of `EventData` with a `type`, in one of this folder's modules, registers it.
"""

from events.match.event_types import clocks, disputes, play, seating
from events.match.event_types.base import EventData

EVENT_TYPES: dict[str, type[EventData]] = {
    shape.type: shape
    for module in (seating, play, clocks, disputes)
    for shape in vars(module).values()
    if isinstance(shape, type) and issubclass(shape, EventData) and "type" in vars(shape)
}
