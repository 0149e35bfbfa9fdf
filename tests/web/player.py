"""What a visitor does at a table. It knows no rules: it presses whatever the table offers."""

from pathlib import Path

from tests.running import PATIENCE

IN_VIEW = Path(__file__).with_name("in_view.js").read_text()
# The middle of each thing that can be pressed. One call costs far less than a locator for each.
CONTROLS = """() => {
    const at = (each) => (({x, y, width, height}) => [x + width / 2, y + height / 2])(
        each.getBoundingClientRect());
    const all = (selector) => [...document.querySelectorAll(selector)];
    return {
        seq: Number(document.querySelector(".match").dataset.seq),
        kind: document.querySelector(".table").dataset.asked,
        moves: all(".prompt [data-move]:not([data-blocked])").map((b) => [b.dataset.move, at(b)]),
        picks: all(".felt [data-pick]").map(at),
        staff: all(".near .card").length,
    };
}"""
DOUBTED_OR_TAKEN = """(seq) => document.querySelector("dialog[open] [data-confirm]") ? "doubted"
    : document.querySelector(`.match:not([data-seq="${seq}"]) .table[aria-busy=false]`) ? "taken"
    : document.querySelector(".refusal")?.textContent"""
# A bot that is asked at the same time could close the decision in mid-click, so it answers first.
ASKED_ALONE_OR_OVER = """() => document.querySelector(".prompt, .result")
    && document.querySelectorAll(".plate.to-move").length < 2"""
WAITING = """(argument) => new Promise((resolve, reject) => {
    const check = () => {
        const value = (%s)(argument);
        if (value) [resolve(value), changes.disconnect(), clearTimeout(timer)];
    };
    const timer = setTimeout(() => reject(new Error("gave up waiting")), %d);
    const changes = new MutationObserver(check);
    changes.observe(document, {subtree: true, childList: true, attributes: true});
    check();
})"""
IDLE = ("pass", "end-turn")


class Player:
    """Needs `page`, `rng` and `sent`, the set of the types of move that it has made."""

    def waits_for(self, condition, argument=None):
        """Returns the first true value of a function in the page, tried at each change to it."""
        return self.page.evaluate(WAITING % (condition, 1000 * PATIENCE), argument)

    def asked(self):
        """Returns the kind of the open decision, if there is one."""
        return self.page.evaluate("document.querySelector('.table')?.dataset.asked")

    def sees_all_that_matters(self):
        """The turn, the clock, the scores, the latest fact and every choice are in full view."""
        faults = self.page.evaluate(IN_VIEW)
        assert not faults, (self.asked(), self.page.viewport_size, faults)
        return self

    def press(self, selector):
        self.page.locator(selector).first.click()
        return self

    def send(self, kind):
        """Presses the button of a type of move, and waits until the move has been taken."""
        seq = self.seq
        self.page.locator(f"[data-move={kind}]").first.click()
        return self._taken(kind, seq)

    def _taken(self, kind, seq):
        outcome = self.waits_for(DOUBTED_OR_TAKEN, seq)
        if outcome == "doubted":
            self.press("[data-confirm]")
            outcome = self.waits_for(DOUBTED_OR_TAKEN, seq)
        assert outcome == "taken", outcome
        self.sent.add(kind)
        return self

    def move(self, picks=0):
        """Picks things at random, then sends a move: of a type not yet sent, if it can."""
        for tries in range(60):
            table = self.page.evaluate(CONTROLS)
            moves = table["moves"]
            # Three cards each leave enough money for a fight of some Quarters.
            enough = table["kind"] in ("hiring", "auction") and table["staff"] >= 3
            eager = [move for move in moves if (move[0] in IDLE) == enough]
            fresh = [move for move in eager if move[0] not in self.sent]
            if fresh or (moves and (tries >= picks or not table["picks"])):
                kind, place = self.rng.choice(fresh or eager or moves)
                self.page.mouse.click(*place)
                return self._taken(kind, table["seq"])
            self.page.mouse.click(*self.rng.choice(table["picks"]))
        raise AssertionError("No move can be put together.")

    def play(self, until=lambda: False, picks=0):
        """Against bots, to the end of the match or `until` a decision."""
        while True:
            self.waits_for(ASKED_ALONE_OR_OVER)
            if not self.asked() or until():
                return self
            self.sees_all_that_matters().move(picks)

    def menu(self, name):
        """Presses a button in the table's menu."""
        self.press(".top-bar [aria-label=Menu]")
        self.page.get_by_role("dialog").get_by_role("button", name=name).click()
        return self

    def resign(self):
        return self.menu("Resign").click("Yes, resign")
