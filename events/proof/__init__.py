"""Signing keys, receipts and exports: what the server can later be held to."""
