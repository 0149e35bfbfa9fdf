"""Looking after a running store: backups, upgrades, the heartbeat and metrics."""
