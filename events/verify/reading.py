"""The readers of what `report.verify` takes, under the name that is offered to other programs."""

from events.verify.parsing import Export, Unreadable, read_export, read_keys, read_receipts

__all__ = ["Export", "Unreadable", "read_export", "read_keys", "read_receipts"]
