"""Every card is played, and held to the numbers in its own text."""

import re
from collections import Counter
from statistics import mean

import orjson
import pytest

from games.cubicles.moves import Attack, Bid, Defend, Draw, Play
from tests.games.cubicles.given import (
    CAFETERIA,
    CALLER,
    COUNTER,
    DECK,
    GAME,
    STORM,
    VERSIONS,
    VP,
    given,
)
from tests.games.simulation import Loaded

# With no perk, and of types that no card favours: 2/2 and 2/3.
HAWK, WIZARD, CLERK = "expenses-hawk", "spreadsheet-wizard", "payroll-clerk"
OF_TYPE = {"Tech": "printer-tamer", "Sales": CALLER, "Management": "middle-manager"}


def holding(card, *own, rival=(), seat=0, **rest):
    """A table at which one seat has this card, and these others in play."""
    mine = [*own] if card.type in ("corporation", "event") else [card.key, *own]
    hand = [card.key] if card.type == "event" else []
    sides, hands = ([mine, rival], [hand]) if seat == 0 else ([rival, mine], [[], hand])
    match = given(*sides, **{"hands": hands, **rest})
    if card.type == "corporation":
        match.state.corporations[seat] = card.key
    return match


def totals(match):
    [fight] = [effect for effect in match.effects if effect.type == "fight.settled"]
    return fight.skillz, fight.clout


def worker(match, key):
    offices = GAME.view(match.state, None).offices
    return next(each for office in offices for each in office.employees if each.card == key)


def said(card, pattern):
    """What the card's text puts in the place of `#`."""
    found = re.search(re.escape(pattern).replace(r"\#", r"([\d,]*\d)"), card.text)
    assert found, f"{card.key} does not say {pattern!r}"
    return int(found[1].replace(",", "")) if found.groups() else None


def ids(cards):
    return {"argvalues": list(cards), "indirect": True}


@pytest.fixture
def card(request, version):
    """The card as the version under test prints it."""
    return version.cards[request.param]


def test_the_decks_have_the_agreed_mix():
    assert DECK.cards.keys() == VERSIONS[1].cards.keys()
    staff = DECK.employees.values()
    assert (len(DECK.corporations), len(staff), len(DECK.assets)) == (8, 48, 12)
    assert mean(card.clout for card in staff) > 1.5 * mean(card.skillz for card in staff)
    assert all(4000 <= card.cost / (card.skillz + card.clout) <= 5000 for card in staff)
    assert Counter(DECK.events[key].action for key in DECK.event_copies).total() == 40
    assert len(DECK.events) >= 20


@pytest.mark.parametrize("card", **ids(DECK.employees))
def test_cu_15_an_employee_is_hired_and_fights_as_printed(card):
    assert card.text.startswith(f"{card.role}. Skillz {card.skillz}, Clout {card.clout}.")
    hired = given(pool=[card.key], step="hiring").then(Bid(card.key, card.cost))
    assert hired.state.holdings[0] == [card.key]
    assert totals(holding(card).fight([card.key])) == (card.skillz, 0)
    defended = holding(card, rival=[VP] if card.key != VP else [HAWK], seat=1)
    defended.fight(defended.state.holdings[0], [card.key])
    assert totals(defended)[1] == card.clout + (card.amount if card.perk == "front" else 0)


@pytest.mark.parametrize("card", **ids(DECK.corporations))
def test_a_corporation_names_its_bonus(card):
    assert card.bonus == (said(card, "Start with $# more") if "Start" in card.text else 0)
    assert card.perk


@pytest.mark.parametrize("card", **ids(DECK.perks))
def test_cu_15_a_benefit_does_what_its_text_says(card):
    key = card.key
    match card.perk:
        case "discount":
            price = DECK.employees[HAWK].cost - said(card, "Employees cost you $# less")
            table = holding(card, pool=[HAWK], step="hiring")
            assert table.refused(Bid(HAWK, price - 1)) == "CU-8"
            assert table.then(Bid(HAWK, price)).state.budgets[0] == 100_000 - price
        case "teamwork":
            more = said(card, "has a supporter gets +# Skillz")
            assert totals(holding(card, HAWK, WIZARD).fight([HAWK, WIZARD]))[0] == 4 + more
            assert totals(holding(card, HAWK).fight([HAWK]))[0] == 2
        case "defence":
            more = said(card, "has a defender gets +# Clout")
            assert (
                totals(holding(card, HAWK, rival=[VP], seat=1).fight([VP], [HAWK]))[1] == 2 + more
            )
            assert totals(holding(card, rival=[VP], seat=1).fight([VP]))[1] == 0
        case "cushion":
            left = holding(card, rival=[VP], seat=1).fight([VP]).state.budgets[1]
            assert left == 60_000 + said(card, "costs you $# less")
        case "spoils":
            left = holding(card, HAWK).fight([HAWK]).state.budgets[1]
            assert left == 80_000 - said(card, "costs the rival $# more")
            assert holding(card, HAWK, rival=[VP]).fight([HAWK], [VP]).budgets[1] == 100
        case "refill":
            assert len(holding(card, step="draw", hands=[[STORM]]).then(Draw()).state.hands[0]) == 2
            hand = holding(card, step="draw").then(Draw()).state.hands[0]
            assert len(hand) == 1 + said(card, "draw # more")
        case "immunity":
            said(card, "Events cannot cost you money")
            assert holding(card, seat=1, hands=[[STORM]]).then(Play(STORM, 1)).budgets[1] == 100
        case "type-skillz" | "type-clout":
            rating, favoured = card.perk.removeprefix("type-"), OF_TYPE[card.favours]
            more = said(card, f"{card.favours} Employees have +# {rating.title()}")
            table = holding(card, favoured, HAWK)
            printed = getattr(DECK.employees[favoured], rating)
            assert getattr(worker(table, favoured), rating) == printed + more
            assert getattr(worker(table, HAWK), rating) == 2
        case "lead" | "support":
            words = "when leading" if card.perk == "lead" else "as a supporter"
            team = [key, HAWK] if card.perk == "lead" else [HAWK, key]
            plain = totals(holding(card, HAWK).fight(team[::-1]))[0]
            assert plain == card.skillz + 2
            assert totals(holding(card, HAWK).fight(team))[0] == plain + said(
                card, f"+# Skillz {words}"
            )
        case "front" | "backup":
            words = "as the free" if card.perk == "front" else "as a delegated"
            team = [key, HAWK] if card.perk == "front" else [HAWK, key]
            right, wrong = (
                totals(holding(card, HAWK, rival=[VP], seat=1).fight([VP], order))[1]
                for order in (team, team[::-1])
            )
            assert (wrong, right - wrong) == (card.clout + 2, said(card, f"+# Clout {words}"))
        case _:
            said(card, "Cannot be fired")
            table = holding(card, HAWK, seat=1, hands=[["rightsizing"]])
            assert table.refused(Play("rightsizing", target=key)) == "CU-14"


@pytest.mark.parametrize("card", **ids(DECK.actions))
def test_cu_14_an_action_does_what_its_text_says_and_ends_with_the_quarter(card):
    key = card.key
    table = holding(card, HAWK, WIZARD, rival=[COUNTER, CAFETERIA], budgets=(100, 100, 100))
    match card.action:
        case "gain":
            assert table.then(Play(key)).state.budgets[0] == 100_000 + said(card, "Gain $#")
        case "fine" | "audit":
            lost = said(card, "rival loses $#") // 1000
            table.then(Play(key, 1 if card.action == "fine" else None))
            assert table.budgets == [100, 100 - lost, 100 - lost * ("Every" in card.text)]
        case "skillz" | "clout":
            more = said(card, f"One of your Employees gets +# {card.action.title()}")
            assert table.refused(Play(key, target=COUNTER)) == "CU-14"
            assert (
                getattr(worker(table.then(Play(key, target=HAWK)), HAWK), card.action) == 2 + more
            )
        case "morale":
            more = said(card, "gets +# Clout")
            table.then(Play(key))
            assert [worker(table, k).clout - more for k in (HAWK, WIZARD)] == [2, 3]
        case "cover":
            assert table.refused(Play(key)) == "CU-13"
            table = holding(card, HAWK, rival=[VP], seat=1)
            table.then(Attack(1, (VP,)), Play(key), Defend((HAWK,)))
            assert totals(table)[1] == 2 + said(card, "Add # Clout")
        case "delegate":
            said(card, "Delegate a rival's")
            assert worker(table.then(Play(key, target=COUNTER)), COUNTER).delegated
        case "fire" | "remove":
            gone, kept = (COUNTER, CAFETERIA) if "Fire" in card.text else (CAFETERIA, COUNTER)
            assert table.refused(Play(key, target=kept)) == "CU-14"
            assert table.then(Play(key, target=gone)).state.holdings[1] == [kept]
        case "draw":
            assert len(table.then(Play(key)).state.hands[0]) == said(card, "Draw # Event")
        case _:
            table.chance = Loaded(2, 3)
            table.then(Play(key, 1, HAWK))
            assert table.state.budgets[1] == 100_000 - said(card, "lower total loses $#")
            assert worker(table, HAWK).delegated
    assert key in (table.state.discards["events"] if card.type == "event" else table.state.spent)
    hawk = worker(table.next_quarter(), HAWK)
    assert (hawk.skillz, hawk.clout, hawk.delegated) == (2, 2, False)


@pytest.mark.parametrize("card", **ids(DECK.actions))
def test_cu_13_a_card_is_played_in_a_fight_only_if_it_says_so(card):
    def playable(match, seat):
        return card.key in [each.card for each in GAME.view(match.state, seat).playable]

    attacking = holding(card, HAWK, rival=[VP, CAFETERIA], step="attack")
    defending = holding(card, HAWK, rival=[VP, CLERK], seat=1).then(Attack(1, (VP,)))
    assert playable(attacking, 0) == ("in your attack step" in card.text)
    assert playable(defending, 1) == ("while you defend" in card.text)


@pytest.mark.parametrize(("dice", "budgets"), [((1, 3), [100, 100]), ((1, 4), [90, 100])])
def test_softball_can_be_drawn_or_lost(dice, budgets):
    table = holding(DECK.events["coed-softball-game"], HAWK)
    table.chance = Loaded(*dice)
    assert table.then(Play("coed-softball-game", 1, HAWK)).budgets == budgets


def test_choices_stay_small_with_20_employees_and_an_unlisted_attack_is_taken():
    staff = list(DECK.employees)
    table = given(staff[:20], staff[20:40], hands=[DECK.event_copies], budgets=(500,) * 8)
    listed = GAME.choices(table.state, table.asks[0])
    moves = [*listed.moves, *GAME.anytime(table.state, 0)]
    labels = [GAME.label(table.state, 0, move, table.words) for move in moves]
    assert len(orjson.dumps([GAME.view(table.state, 0), moves, labels])) < 48 * 1024
    unlisted = Attack(1, tuple(staff[3:17:2]))
    assert (listed.complete, unlisted in listed.moves) == (False, False)
    assert table.then(unlisted).asked == (1, "defence")
