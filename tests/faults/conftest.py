from tests.service.conftest import ada, api, app, ben, cat, clock, game, hustings, wire

__all__ = ["ada", "api", "app", "ben", "cat", "clock", "game", "hustings", "wire"]
