"""A position in numbers, for the value network. It reads only what its seat knows.

Money is in points of $10,000. A change here needs the network to be trained again: see
docs/training.md.
"""

from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from games.cubicles.cards import Action, Deck, Perk
from games.cubicles.firm import Firm
from games.cubicles.play import stall_charge
from games.cubicles.state import POINT, State
from games.cubicles.strategy import guards, time_left, worth
from games.protocol import Seat

PERKS: tuple[Perk, ...] = ("cushion", "spoils", "immunity", "refill", "discount")
TOOLS: tuple[Action, ...] = ("draw", "skillz", "cover", "delegate")
EVENTS: tuple[Action, ...] = (
    *("skillz", "delegate", "clout", "cover", "morale"),
    *("gain", "fine", "audit", "softball", "remove", "fire"),
)
MOST_REMEMBERED = 4096


class Staff(NamedTuple):
    """A seat's cards in play. `attack`, `defence` and `guard` are of those that are ready now."""

    attack: int
    defence: int
    guard: int
    # With everybody ready, and no boosts.
    full_attack: int
    full_defence: int
    full_guard: int
    worth: float
    size: int
    ready: int
    # What Assets that are still unused can add this Quarter.
    spare_skillz: int
    spare_cover: int
    extras: tuple[float, ...]


class Features:
    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        self._staffs: dict[object, Staff] = {}
        self._pool = lru_cache(64)(self._describe_pool)
        self._hand = lru_cache(256)(self._describe_hand)

    def of(self, state: State, seat: Seat) -> list[float]:
        fight, lot, hiring = state.fight, state.lot, state.step == "hiring"
        if fight or lot:
            state = self._settled(state)
        order = state.order
        money = [budget / POINT for budget in state.budgets]
        staffs = {each: self._staff(state, each) for each in order}
        time = time_left(state)
        wealth = {each: money[each] + time * staffs[each].worth for each in order}
        rivals = sorted([each for each in order if each != seat], key=lambda each: -wealth[each])
        chief = next((each for each in rivals if each not in state.departed), rivals[0])
        # The seats that can still attack this Quarter.
        armed = order if hiring else order[order.index(state.turn) :]
        if state.step in ("cya", "discard"):
            armed = armed[1:]
        own, cash, hand = staffs[seat], money[seat], self._hand(tuple(state.hands[seat]))
        skillz, delegates, clout, cover = hand[:4]
        boost = skillz + own.spare_skillz if own.attack else 0
        shield = (clout if own.defence else 0) + cover + own.spare_cover

        blow = best_blow = kill = threat = siege = raid = -9.0
        for each in rivals:
            rival = staffs[each]
            if seat in armed and own.attack:
                through = own.attack - rival.defence
                helped = through + boost + min(1, delegates) * rival.guard
                blow, best_blow = max(blow, through), max(best_blow, helped)
                kill = max(kill, max(0, helped) - money[each])
            if each in armed and rival.attack:
                threat = max(threat, rival.attack + rival.spare_skillz - own.defence)
            siege = max(siege, rival.full_attack - own.full_defence)
            raid = max(raid, own.full_attack - rival.full_defence)
        count, others = len(order), len(rivals)
        softest = min([staffs[each].full_defence for each in rivals])
        total = sum(wealth.values()) or 1
        return [
            *_firm(own, cash, seat in armed),
            *_firm(staffs[chief], money[chief], chief in armed),
            *hand,
            *self._pool(tuple(state.pool)),
            len(state.hands[seat]),
            len(state.hands[chief]),
            *[max(0, each) for each in (blow, blow + 3, best_blow, raid, raid + 4)],
            *[max(0, each) for each in (threat, threat + 3, threat - shield, siege, siege + 4)],
            *_steps(kill),
            *_steps(threat - shield - cash),
            *_steps(staffs[chief].full_attack - cash),
            *_steps(own.full_attack - money[chief]),
            (cash - money[chief]) / (abs(cash) + abs(money[chief]) + 1),
            (cash - money[chief]) * (1 - time),
            wealth[seat] / total,
            wealth[seat] - wealth[chief],
            sum([money[each] for each in rivals]) / others,
            min([money[each] for each in rivals]),
            max([money[each] for each in rivals]),
            sum([staffs[each].full_attack for each in rivals]) / others,
            sum([staffs[each].defence for each in rivals]) / others,
            (own.full_defence - softest) * (count > 2),
            sum([money[each] < cash for each in rivals]) / others,
            1 / count,
            count == 2,
            order.index(seat) / others,
            (len(armed) - (seat in armed)) / others,
            state.turn == seat,
            hiring,
            hiring * state.passes / count,
            hiring and state.passes >= count,
            state.step == "wagons",
            state.step == "attack",
            fight is not None and fight.defender == seat,
            bool(fight) and state.turn == seat,
            bool(lot),
            lot is not None and lot.bidder == seat,
            state.quarter == 1,
            state.quarter == 1 and hiring,
            max(-3, state.first_stall - state.quarter),
            time,
            stall_charge(state) / POINT,
            state.auction,
            state.rotate_start,
            state.version > 1,
        ]

    def _settled(self, state: State) -> State:
        """As if the open auction ended now, or the open fight met the usual defence.

        A budget may fall to $0 or below, since a card may still save it.
        """
        after = state.copy()
        if lot := state.lot:
            after.holdings[lot.bidder].append(lot.card)
            after.pool.remove(lot.card)
            after.pay(lot.bidder, lot.amount)
        elif fight := state.fight:
            attacker, firm = (Firm(state, self._deck, s) for s in (state.turn, fight.defender))
            skillz = attacker.attack(fight.attackers)
            team = guards(firm, skillz, thrifty=False)
            after.pay(fight.defender, firm.damage(attacker, skillz - firm.defence(team)))
            after.delegated.update(team[1:])
            after.fight = None
        return after

    def _staff(self, state: State, seat: Seat) -> Staff:
        held, away, boosts = state.holdings[seat], state.delegated, state.boosts
        marks = [(k in away or k in state.spent, k in state.defended, boosts.get(k)) for k in held]
        key = (state.corporations[seat], *held, *marks)
        if (staff := self._staffs.get(key)) is None:
            if len(self._staffs) >= MOST_REMEMBERED:
                self._staffs.clear()
            staff = self._staffs[key] = self._measure(Firm(state, self._deck, seat))
        return staff

    def _measure(self, firm: Firm) -> Staff:
        state, deck, held = firm.state, self._deck, firm.state.holdings[firm.seat]
        attackers = [key for key in firm.staff if key not in state.delegated]
        defenders, everyone = firm.by_clout(), sorted(firm.staff, key=lambda k: -firm.clout(k))
        boosts = [state.boosts.get(key, (0, 0)) for key in everyone]
        tools = [deck.tools[key] for key in held if key in deck.tools]
        unused = {tool.action: tool.amount for tool in tools if tool.key not in state.spent}
        return Staff(
            attack=firm.attack(firm.led(attackers)),
            defence=firm.defence(defenders),
            guard=firm.defence(defenders[:1]),
            full_attack=firm.attack(firm.led(everyone)) - sum(boost[0] for boost in boosts),
            full_defence=firm.defence(everyone) - sum(boost[1] for boost in boosts),
            full_guard=firm.defence(everyone[:1]) - sum(boost[1] for boost in boosts[:1]),
            worth=sum(deck.resources[key].cost for key in held) / POINT,
            size=len(everyone),
            ready=len(defenders),
            spare_skillz=unused.get("skillz", 0),
            spare_cover=unused.get("cover", 0),
            extras=(
                *map(firm.perk, PERKS),
                *[any(tool.action == action for tool in tools) for action in TOOLS],
                "delegate" in unused,
                len(held) - len(everyone),
                max(map(firm.skillz, everyone), default=0),
            ),
        )

    def _describe_pool(self, pool: tuple[str, ...]) -> list[float]:
        """The three best bargains, and the strongest Employee."""
        deck = self._deck
        staff = [deck.employees[key] for key in pool if key in deck.employees]
        bargains = [(worth(deck, card.key) - card.cost) / POINT for card in staff]
        best = sorted([*bargains, 0, 0, 0], reverse=True)[:3]
        return [*best, max((card.skillz + card.clout for card in staff), default=0), len(pool)]

    def _describe_hand(self, hand: tuple[str, ...]) -> list[float]:
        """For each action, the points that the hand adds to a fight, or else its count of cards."""
        totals = dict.fromkeys(EVENTS, 0.0)
        for card in map(self._deck.events.__getitem__, hand):
            totals[card.action] += card.amount if 0 < card.amount < POINT else 1
        return [*totals.values()]


def _firm(staff: Staff, cash: float, armed: bool) -> list[float]:
    return [
        cash,
        sqrt(max(0, cash)),
        cash <= 0,
        cash <= 1,
        min(cash, 4),
        armed,
        armed * staff.attack,
        *staff[1:-1],
        *staff.extras,
    ]


def _steps(excess: float) -> tuple[float, float]:
    """How near a blow comes to taking a whole budget, and whether it does."""
    return max(-5, min(3, excess)), excess >= 0
