"""Seeks in Redis: their records, and the queues in which they wait."""
