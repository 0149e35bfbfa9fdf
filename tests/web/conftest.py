import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.running import PATIENCE
from tests.web.visitor import AXE, SIZES, Visitor

# The whole browser also builds a window for each visitor, which costs more than loading the client.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")


@pytest.fixture(scope="module")
def browser():
    chromium = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    if not (chromium and AXE.exists()):
        pytest.skip("needs Chromium on PATH, and `make node-tools`")
    expect.set_options(timeout=1000 * PATIENCE / 2)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])


@pytest.fixture(params=SIZES)
def size(request):
    """Runs a test on a phone and on a desktop. Give it to `visit`."""
    return request.param


@pytest.fixture
def visit(browser, service):
    """Opens a browser of its own, as a player if given one. No console may have an error."""
    visitors = []

    def visit(address="", player=None, url=service.url, size="desktop"):
        visitors.append(Visitor(browser, url, player, size))
        return visitors[-1].open(address)

    yield visit
    errors = [error for visitor in visitors for error in visitor.errors]
    for visitor in visitors:
        visitor.close()
    assert errors == []


@pytest.fixture(scope="module")
def open_browsers(browser, service):
    visitors = {size: Visitor(browser, service.url, size=size).open("me") for size in SIZES}
    yield visitors
    for visitor in visitors.values():
        visitor.close()


@pytest.fixture
def sit(open_browsers):
    """Seats a player at their match, in the one browser of that size that a module's tests share.

    Loading the client costs more than most tests do.
    """
    yield lambda player, match, size="desktop": open_browsers[size].sits_as(player, match)
    errors = [error for visitor in open_browsers.values() for error in visitor.errors]
    for visitor in open_browsers.values():
        visitor.errors.clear()
    assert errors == []
