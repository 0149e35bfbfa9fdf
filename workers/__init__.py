"""Work that nobody requests: bot turns and timeouts."""
