"""The logs of matches and tournaments: their events, commands, storage, proofs and verifier."""
