"""Webhooks: notifications that are sent to a player's own address."""
