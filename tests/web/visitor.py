"""Someone at a browser. Set SCREENSHOTS to a folder to keep a picture of each screen inspected."""

import json
import os
import random
import re
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import Error, expect

from tests.manual import NODE_TOOLS
from tests.running import PATIENCE, wait_until
from tests.service.client import Client
from tests.web.player import Player

AXE = NODE_TOOLS.parent / "axe-core" / "axe.min.js"
SIZES = {"phone": {"width": 390, "height": 720}, "desktop": {"width": 1280, "height": 800}}
SCHEMES = {"phone": "dark", "desktop": "light"}
SWITCH = """([account, address]) => {
    localStorage["hustings:account"] = JSON.stringify(account);
    history.pushState(null, "", address);
    dispatchEvent(new HashChangeEvent("hashchange"));
}"""
# A page hears of a new size or colour scheme, and redraws, just before its next frame.
AXE_AFTER_A_FRAME = """async () => {
    await new Promise(requestAnimationFrame);
    return (await axe.run({preload: false, resultTypes: ["violations"]})).violations;
}"""


def _account(player):
    return player and {"id": player.id, "name": player.name, "token": player.token}


class Visitor(Player):
    def __init__(self, browser, url, player=None, size="desktop"):
        context = browser.new_context(viewport=SIZES[size], reduced_motion="reduce")
        self.size = size
        self.url, self.page, self.errors = url, context.new_page(), []
        self.sent, self.rng = set(), random.Random(0)
        self._withheld = []
        context.set_default_timeout(1000 * PATIENCE / 2)
        if player:
            account = json.dumps(_account(player))
            context.add_init_script(f"localStorage['hustings:account'] ??= {json.dumps(account)}")
        self.page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("request", self._only_public_routes)

    def _only_public_routes(self, request):
        path = request.url.removeprefix("blob:").removeprefix(self.url)
        if path != "/" and not path.startswith(("/v1/", "/web/", "/#", "/authorize?", "/device")):
            self.errors.append(f"a request for {request.url}")

    def close(self):
        """Playwright would keep waiting for the reply to a request that is withheld."""
        for route in self._withheld:
            # Taking a route away has already let its requests go.
            with suppress(Error):
                route.abort()
        self.page.context.close()

    def withholds(self, pattern):
        """Requests for these addresses are never answered."""
        self.page.route(pattern, lambda route: self._withheld.append(route))
        return self

    def until(self, condition, what):
        """Like `wait_until`. Playwright calls a page's handlers only during a call to the page."""
        return wait_until(lambda: self.page.evaluate("true") and condition(), what)

    def reopens(self):
        """Opens the present screen afresh, without the cost of a reload."""
        self.page.evaluate("dispatchEvent(new HashChangeEvent('hashchange'))")
        return self

    def open(self, address):
        self.page.goto(address if address.startswith("http") else f"{self.url}/#/{address}")
        expect(self.page.locator("h1")).to_be_visible()
        return self

    def becomes(self, player, address):
        """Opens an address as another player or as nobody, without the cost of a new browser."""
        self.page.evaluate(SWITCH, [_account(player), f"#/{address}"])
        expect(self.page.locator("h1")).to_be_visible()
        return self

    def sits_as(self, player, match):
        """Forgets all that it has stored and done, and opens a match with no new page load."""
        self.sent.clear()
        self.rng.seed(0)
        self.page.evaluate("localStorage.clear()")
        return self.becomes(player, f"match/{match['id']}").reaches(player.view(match)["seq"])

    def leaves_nothing_to_chance(self, seed):
        """Until a reload, the page's entropy is a count, and its new matches have this seed."""
        self.page.evaluate("() => { let n = 0; crypto.getRandomValues = (all) => all.fill(++n) }")
        self.page.route(
            "**/v1/matches",
            lambda route: route.continue_(post_data=route.request.post_data_json | {"seed": seed}),
        )
        return self

    def click(self, name, role="button"):
        self.page.get_by_role(role, name=re.compile(f"^{name}")).first.click()
        return self

    def confirm(self, answer):
        self.page.get_by_role("dialog").get_by_role("button", name=answer).click()
        return self

    def unfold(self, summary):
        self.page.locator("summary").filter(has_text=summary).click()
        return self

    def is_asked(self, text):
        expect(self.page.get_by_role("dialog")).to_contain_text(text)
        return self

    def go(self, name):
        """Follows a link of the masthead, through its menu if it is there."""
        link = self.page.get_by_role("banner").get_by_role("link", name=name, exact=True)
        if not link.count():
            self.page.get_by_role("banner").get_by_role("button", name="Menu").click()
        link.first.click()
        return self

    def expects_error(self, words):
        """Takes the errors that mention these words out of the list. There must be some."""
        self.until(lambda: any(words in error for error in self.errors), f"an error with {words!r}")
        self.errors[:] = [error for error in self.errors if words not in error]
        return self

    def fill(self, label, text):
        self.page.get_by_label(label).fill(text)
        return self

    def tick(self, label):
        self.page.get_by_label(label).check()
        return self

    def choose(self, label, option):
        self.page.get_by_label(label, exact=True).select_option(label=option)
        return self

    def sees(self, text):
        expect(self.page.locator("main")).to_contain_text(text)
        return self

    def player(self, wire):
        """A client of the API with this browser's account."""
        return Client(
            wire.send, **json.loads(self.page.evaluate("localStorage['hustings:account']"))
        )

    @property
    def match(self):
        return {"id": self.page.url.split("/")[5].split("?")[0]}

    @property
    def seq(self):
        return int(self.page.locator(".match").get_attribute("data-seq"))

    def reaches(self, seq):
        expect(self.page.locator(".match")).to_have_attribute("data-seq", str(seq))
        return self

    def inspect(self, name, both=True):
        """Nothing serious for axe, and no sideways scrolling: dark on a phone, light on a desktop.

        It ends at the visitor's own size. With `both` false, it looks only at that.
        """
        page = self.page
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text() + "; null")
        # Under a resting pointer, a tooltip could open at any moment.
        page.mouse.move(0, 0)
        for size in [*(set(SIZES) - {self.size} if both else ()), self.size]:
            page.set_viewport_size(SIZES[size])
            page.emulate_media(color_scheme=SCHEMES[size])
            if folder := os.environ.get("SCREENSHOTS"):
                page.screenshot(path=Path(folder) / f"{name}-{size}.png", full_page=True)
            serious = [
                (each["id"], each["nodes"][0]["html"], each["nodes"][0]["failureSummary"])
                for each in page.evaluate(AXE_AFTER_A_FRAME)
                if each["impact"] in ("serious", "critical")
            ]
            assert serious == [], f"{name} on a {size}: {serious}"
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
        return self
