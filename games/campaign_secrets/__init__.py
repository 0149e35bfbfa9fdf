"""Campaign Secrets, by JT Smith."""

from games.campaign_secrets.game import CampaignSecrets

__all__ = ["CampaignSecrets"]
