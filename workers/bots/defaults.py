"""What the API and the settings need to know of bots. Importing this does not load NumPy."""

DEFAULT_LEVEL = "heuristic"
# Simulated moves for each decision of `search`: enough to look one move ahead at any table.
DEFAULT_BUDGET = 50
