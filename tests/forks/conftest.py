from tests.service.conftest import ada, api, app, ben, cat, clock, game, hustings, wire
from tests.service.http.conftest import limited

__all__ = ["ada", "api", "app", "ben", "cat", "clock", "game", "hustings", "limited", "wire"]
