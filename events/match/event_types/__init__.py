"""Every type of event in a match's log: its fields, who may see them, its change and its words.

Defining a subclass of `EventData` with a `type`, in any module of this folder, registers it.
"""

from importlib import import_module
from pkgutil import iter_modules

from events.match.event_types.base import EventData

EVENT_TYPES: dict[str, type[EventData]] = {
    shape.type: shape
    for module in iter_modules(__path__, f"{__name__}.")
    for shape in vars(import_module(module.name)).values()
    if isinstance(shape, type) and issubclass(shape, EventData) and "type" in vars(shape)
}
