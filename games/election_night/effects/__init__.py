"""Every fact that a move can bring about. An effect never changes its meaning."""

from games.election_night.effects import election, influence, partners

EFFECT_TYPES = (*influence.EFFECT_TYPES, *partners.EFFECT_TYPES, *election.EFFECT_TYPES)
