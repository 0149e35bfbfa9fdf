"""What each viewer may see, derived from the log alone."""
