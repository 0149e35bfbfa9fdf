"""A move that is being built in one browser is safe from whatever is done in another."""

import pytest
from playwright.sync_api import expect

from games import registry
from tests.service.client import SEED

pytestmark = pytest.mark.thorough

CUBICLES = registry.find("cubicles")


class Firms:
    """Ada, on a phone, is in her first Wagons step. She and Ben have two Employees each."""

    def __init__(self, sit, wire, *others):
        self.players = wire.sign_up(), wire.sign_up()
        view = self.players[0].start(
            self.players[1], *others, game=CUBICLES, seed=SEED, first_seat=0
        )
        while view["state"]["step"] == "hiring":
            mover = (*self.players, *others)[view["waiting_for"][0]["seat"]]
            view = mover.view(view)
            moves = [each["move"] for each in view["decision"]["choices"][1:]]
            staff = [move for move in moves if CUBICLES.cards[move["card"]].type == "employee"]
            enough = len(view["state"]["offices"][view["you"]]["employees"]) == 2
            bid = None if enough or mover in others else min(staff, key=lambda m: m["amount"])
            view = mover.move(view, bid)["view"]
        self.match = view
        self.ada = sit(self.players[0], view, "phone")
        self.ben = sit(self.players[1], view)

    def state(self, seat):
        return self.players[seat].view(self.match)["state"]

    def staff(self, seat):
        return [each["card"] for each in self.state(seat)["offices"][seat]["employees"]]

    def singles(self, seat):
        """The Events of which a seat holds one copy."""
        hand = self.state(seat)["hand"]
        return [key for key in hand if hand.count(key) == 1]

    def in_step(self):
        seq = self.players[0].view(self.match)["seq"]
        self.ada.reaches(seq), self.ben.reaches(seq)

    def offer(self, giver, *cards):
        """Makes a gift, which asks first."""
        giver.click("Offer a swap")
        for key in cards:
            giver.press(f".sheet [data-card={key}]")
        giver.send("offer")
        self.in_step()

    def answer(self, visitor, kind):
        visitor.click("See the offer").send(kind)
        self.in_step()


@pytest.fixture
def firms(sit, wire):
    return Firms(sit, wire)


def picked(visitor, within):
    cards = visitor.page.locator(f"{within} .card[aria-pressed=true]")
    return cards.evaluate_all("all => all.map((each) => each.dataset.card)")


def is_blocked(visitor, kind):
    return visitor.page.locator(f"[data-move={kind}]").get_attribute("aria-disabled") == "true"


def test_a_transfer_never_turns_into_a_gift(firms):
    ada, ben = firms.ada, firms.ben
    cards = [firms.singles(1)[0], firms.staff(1)[0], firms.staff(0)[0]]
    ben.click("Offer a swap")
    for key in cards:
        ben.press(f".sheet [data-card={key}]")
    ben.inspect("swap", both=False)
    assert not is_blocked(ben, "offer")

    ben.reaches(ada.send("pass").seq).sees("only while one of you is in the Wagons or CYA step")
    assert (picked(ben, ".sheet"), is_blocked(ben, "offer")) == (cards, True)
    ben.reaches(ada.send("pass").seq).send("offer")
    [offer] = firms.state(1)["offers"]
    assert offer["shown"] + offer["gives"] + offer["takes"] == cards
    assert picked(ben.click("Offer a swap"), ".sheet") == []

    # A card that he is about to ask for is discarded, so he must look before he sends the rest.
    ben.press(f".sheet [data-card={cards[0]}]").press(f".sheet [data-card={firms.staff(0)[1]}]")
    ada.reaches(ben.seq).click("Discard").press(f".near [data-card={firms.staff(0)[1]}]")
    ben.reaches(ada.send("end-turn").seq).sees("is no longer in your move")
    assert (picked(ben, ".sheet"), is_blocked(ben, "offer")) == (cards[:1], True)
    ben.click("OK").press("[data-move=offer]").sees("as a gift").click("Go back")

    # His turn came while he was at the form, so it is kept. Closed a second time, it is given up.
    assert picked(ben.click("Close").click("Offer a swap"), ".sheet") == cards[:1]
    assert picked(ben.click("Close").click("Offer a swap"), ".sheet") == []


def test_a_discard_stays_the_same_card_when_a_swap_changes_the_hand(firms):
    ada, ben = firms.ada, firms.ben
    first, *_, last = firms.singles(0)
    firms.offer(ben, *firms.singles(1)[:2])
    firms.answer(ada, "accept")
    ada.sees("New").sees_all_that_matters()
    firms.offer(ada, first)
    ada.click("End turn").sees("Discard 2 Events")
    ada.press(f".hand [data-card={last}]")
    firms.answer(ben, "accept")
    assert (picked(ada, ".hand"), is_blocked(ada, "end-turn")) == ([last], False)

    firms.offer(ada, last)
    firms.answer(ben, "accept")
    ada.sees(f"{CUBICLES.cards[last].name} is no longer in your move")
    assert (picked(ada, ".hand"), is_blocked(ada, "end-turn")) == ([], True)
    ada.click("OK").send("end-turn")
    assert firms.state(0)["event_discards"] == []


def test_no_offer_takes_the_place_of_one_that_is_withdrawn(firms):
    ada, ben = firms.ada, firms.ben
    for key in firms.singles(1)[:2]:
        firms.offer(ben, key)
    ada.sees("offers you a swap").sees_all_that_matters().click("See the offer")
    ada.sees(CUBICLES.cards[firms.singles(1)[0]].text).inspect("offer", both=False)
    firms.answer(ben, "withdraw")
    ada.sees("was withdrawn")
    assert ada.page.locator("[data-move=accept]").count() == 0

    ada.click("Close")
    firms.answer(ada, "decline")
    ben.sees("was declined")
    firms.offer(ben, firms.singles(1)[0])
    ada.send("end-turn").sees("has lapsed")


def test_a_team_and_its_rival_outlast_a_card_and_a_step_but_not_a_resignation(sit, wire):
    cat = wire.sign_up()
    firms = Firms(sit, wire, cat)
    ada, ben, team = firms.ada, firms.ben, firms.staff(0)
    for key in team:
        ada.press(f".near [data-card={key}]")
    ada.press(".plate[data-seat='1']")
    plain = next(e for e in firms.state(0)["playable"] if not (e["targets"] or e["rivals"]))
    ada.press(f".hand [data-card={plain['card']}]").send("play").send("pass")
    assert picked(ada, ".near") == team
    expect(ada.page.locator("[data-move=attack]")).to_have_text(f"Attack {firms.players[1].name}")

    ben.resign()
    ada.sees(f"{firms.players[1].name} is no longer in your move")
    assert (picked(ada, ".near"), is_blocked(ada, "attack")) == (team, True)
    ada.click("OK").send("attack")
    assert firms.state(0)["fight"] == {"defender": 2, "attackers": team, "cover": 0}
