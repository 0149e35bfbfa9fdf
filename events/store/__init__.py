"""Everything that keeps events in Redis, and reads them back."""

from events.store.redis_store import Store, StoreError

__all__ = ["Store", "StoreError"]
