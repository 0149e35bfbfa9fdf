"""Matching seeks, and ending those that nobody waits on."""
