"""The HTTP API and the `hustings` command."""
