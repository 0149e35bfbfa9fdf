"""Every fact that a move can bring about. An effect never changes its meaning."""

from games.campaign_secrets.effects import cards, election, secrets

EFFECT_TYPES = (*cards.EFFECT_TYPES, *secrets.EFFECT_TYPES, *election.EFFECT_TYPES)
