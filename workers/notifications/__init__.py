"""Notifications: what each player is told, where that is kept, and what writes it."""
