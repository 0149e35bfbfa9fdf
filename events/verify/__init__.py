"""Checks an exported match with no server and no Redis."""
