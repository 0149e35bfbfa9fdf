from tests.service.http.conftest import limited  # noqa: F401
