"""The ledger: one append-only list of every match that is over, with its Merkle tree."""
