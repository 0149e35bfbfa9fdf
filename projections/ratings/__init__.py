"""Ratings: a fold over the ledger, and where its results are kept."""
