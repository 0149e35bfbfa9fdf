"""OAuth 2, by which a player grants an app a token. docs/apps.md describes it for app authors."""
