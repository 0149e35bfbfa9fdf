"""Trains a game's networks by self-play: `python -m workers.bots.training GAME`."""
