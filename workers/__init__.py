"""Background work: timeouts, bots, seeks, notifications, webhooks, analysis and archiving."""
