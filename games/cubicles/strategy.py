"""Play by rule of thumb. It reads public facts and the seat's own hand, and nothing else."""

from collections.abc import Sequence

from games.cubicles.aims import Playable, playable
from games.cubicles.cards import Deck, Employee
from games.cubicles.choices import acceptances, bids, loss
from games.cubicles.firm import Firm
from games.cubicles.moves import Attack, Decline, Defend, Draw, EndTurn, Pass, Play
from games.cubicles.state import HAND_SIZE, POINT, Proposal, State
from games.protocol import Ask, Move, Seat, chance_to_lead

RESERVE = 50_000  # Kept back in hiring, against one bad fight.
SKILLZ_WORTH, CLOUT_WORTH, PERK_WORTH = 9_000, 3_500, 5_000
EVENT_WORTH = {"fire": 20_000, "remove": 12_000, "gain": 10_000, "fine": 10_000, "audit": 10_000}
OTHER_EVENT_WORTH = 7_000
SKILLZ_AN_EVENT = 0.8  # What a rival's unseen Event is expected to add to its attack.
ASSET_WORTH: dict[str | None, int] = {"draw": 40_000, "cushion": 30_000, "immunity": 25_000}
OTHER_ASSET_WORTH = 33_000


def heuristic(state: State, deck: Deck, ask: Ask) -> Move:
    if ask.kind == "offer":
        return answer(state, deck, ask.seat)
    if ask.kind == "draw":
        return Draw()
    firm = Firm(state, deck, ask.seat)
    if state.step == "hiring":
        return hire(firm)
    return defend(firm) if state.fight else take_turn(firm)


def prospects(state: State, deck: Deck, seat: Seat) -> float:
    if state.places[seat]:
        return 0.0
    time = time_left(state)

    def strength(each: Seat) -> float:
        staff = sum(worth(deck, key) for key in state.holdings[each])
        return (
            state.budgets[each] + time * staff + sum(worth(deck, k) for k in state.hands[each]) / 2
        )

    return chance_to_lead(strength(seat), map(strength, state.rivals(seat)), 3 * POINT)


def time_left(state: State) -> float:
    """How much a staff still counts beside money: 1, falling to 0.1 as the house charge begins."""
    return max(0.1, min(1, (state.first_stall + 2 - state.quarter) / 6))


def worth(deck: Deck, key: str) -> int:
    if event := deck.events.get(key):
        return EVENT_WORTH.get(event.action, OTHER_EVENT_WORTH)
    card = deck.resources[key]
    if isinstance(card, Employee):
        return card.skillz * SKILLZ_WORTH + card.clout * CLOUT_WORTH + bool(card.perk) * PERK_WORTH
    return ASSET_WORTH.get(card.action or card.perk, OTHER_ASSET_WORTH)


def worth_to(firm: Firm, key: str) -> int:
    """An Asset needs a staff to work on, and one for a type is worth what it adds to that type."""
    deck, card = firm.deck, firm.deck.resources[key]
    if isinstance(card, Employee):
        return worth(deck, key)
    if card.favours:
        favoured = 0.5 + sum(deck.employees[each].role == card.favours for each in firm.staff)
        return int(
            favoured * card.amount * (SKILLZ_WORTH if card.perk == "type-skillz" else CLOUT_WORTH)
        )
    return worth(deck, key) if len(firm.staff) > 2 or card.action == "draw" else 0


def answer(state: State, deck: Deck, seat: Seat) -> Move:
    """Accepts when it gets more than it gives, unless that leaves it open to attack."""
    offer = next(offer for offer in state.open_offers if offer.to == seat)
    if weakens_defence(state, deck, offer):
        return Decline(offer.number)

    def total(keys: Sequence[str]) -> int:
        return sum(worth(deck, key) for key in keys)

    gain = total(offer.gives + offer.shown) - total(offer.takes + offer.named)
    best = min(acceptances(state, deck, offer), key=lambda move: total(move.events), default=None)
    return best if best and gain > total(best.events) else Decline(offer.number)


def weakens_defence(state: State, deck: Deck, offer: Proposal) -> bool:
    """Whether a transfer takes the last ready defender, or lets a rival's staff do more damage.

    The Employees that it brings arrive delegated, so they are no help this Quarter.
    """
    firm = Firm(state, deck, offer.to)
    lost = [key for key in offer.takes if key in deck.employees]
    if not lost:
        return False
    rivals = [Firm(state, deck, seat) for seat in state.rivals(offer.to)]
    threat = max(rival.attack(rival.ready) for rival in rivals)
    return set(firm.ready) <= set(lost) or exposure(firm, lost, threat) > exposure(firm, (), threat)


def hire(firm: Firm) -> Move:
    state = firm.state
    reserve = RESERVE if firm.staff else POINT
    spare = (
        state.budgets[firm.seat]
        - reserve
        - max(0, state.quarter - state.first_stall + 4) * 2 * POINT
    )
    costs = {bid: bid.amount - firm.rebate(bid.card) for bid in bids(firm)}
    gains = {bid: worth_to(firm, bid.card) - cost for bid, cost in costs.items() if cost <= spare}
    best = max(gains, key=gains.__getitem__, default=None)
    return best if best and gains[best] >= 0 else Pass()


def guards(firm: Firm, skillz: int, thrifty: bool) -> tuple[str, ...]:
    """Defenders against so much Skillz. A thrifty seat keeps its better attackers back."""
    best = firm.by_clout()
    enough = [key for key in best if firm.defence((key,)) >= skillz]
    if enough or not best:
        return tuple(enough[-1:])
    team, gap = best[:1], skillz - firm.defence(best[:1])
    for key in sorted(best[1:], key=lambda key: firm.skillz(key) - firm.clout(key)):
        if gap > 0 and not (thrifty and firm.skillz(key) > gap):
            team.append(key)
            gap -= firm.clout(key) + firm.knack(key, "backup")
    return tuple(team)


def defend(firm: Firm) -> Move:
    state, deck, seat = firm.state, firm.deck, firm.seat
    assert state.fight
    skillz = Firm(state, deck, state.turn).attack(state.fight.attackers)
    if not loss(firm, ()):
        return Defend()
    team = guards(firm, skillz, thrifty=seat in state.yet_to_play())
    if loss(firm, team) >= state.budgets[seat] // 2:
        team = guards(firm, skillz, thrifty=False)
    for each in playable(state, deck, seat):
        # An Asset costs nothing to use, so it may as well spare a delegation.
        needed = loss(firm, team) or (each.card in deck.tools and len(team) > 1)
        if needed and (team or not each.targets):
            return Play(each.card, target=team[0] if each.targets else None)
    return Defend(team)


def take_turn(firm: Firm) -> Move:
    state, deck, seat = firm.state, firm.deck, firm.seat
    cards = playable(state, deck, seat)
    for each in cards:
        if move := plain_gain(firm, each):
            return move
    attack, damage = best_attack(firm, cards) if state.step in ("wagons", "attack") else (None, 0)
    for each in cards:
        if move := preparation(firm, each, attack, damage):
            return move
    if attack:
        return attack
    if state.step == "attack" and len(state.hands[seat]) > HAND_SIZE:
        return Pass()
    hand = sorted(state.hands[seat], key=lambda key: worth(deck, key))
    return EndTurn(excess=tuple(hand[:-HAND_SIZE]))


def plain_gain(firm: Firm, each: Playable) -> Play | None:
    """A play that is good whatever else the turn holds."""
    state, deck = firm.state, firm.deck
    action = deck.actions[each.card].action
    if action in ("gain", "audit", "draw"):
        return Play(each.card)
    if action in ("fire", "remove"):
        return Play(each.card, target=max(each.targets, key=lambda key: worth(deck, key)))
    if action == "fine" and (rival := mark(firm, each.rivals)) is not None:
        return Play(each.card, rival)
    if action == "morale" and len(firm.ready) > 1 and state.yet_to_play():
        return Play(each.card)
    return None


def mark(firm: Firm, rivals: Sequence[Seat]) -> Seat | None:
    """The poorest rival that an Event can cost money."""
    exposed = [each for each in rivals if not Firm(firm.state, firm.deck, each).perk("immunity")]
    return min(exposed, key=lambda rival: firm.state.budgets[rival], default=None)


def preparation(firm: Firm, each: Playable, attack: Attack | None, damage: int) -> Play | None:
    """A play that helps the coming attack, or uses an Employee that it leaves idle."""
    state, deck = firm.state, firm.deck
    action = deck.actions[each.card].action
    free = each.card in deck.tools or len(state.hands[firm.seat]) > HAND_SIZE
    if action == "skillz" and attack and (damage or free):
        return Play(each.card, target=attack.attackers[0])
    if action == "delegate" and (attack or free):
        held = state.holdings[attack.rival] if attack else each.targets
        if targets := [key for key in each.targets if key in held]:
            return Play(each.card, target=max(targets, key=lambda key: deck.employees[key].clout))
    if action == "softball" and not attack and state.budgets[firm.seat] > 2 * POINT:
        captain, rival = max(each.targets, key=firm.skillz), mark(firm, each.rivals)
        if rival is not None and firm.skillz(captain) and (free or not state.yet_to_play()):
            return Play(each.card, rival, captain)
    return None


def help_in_hand(firm: Firm, cards: Sequence[Playable], action: str) -> list[int]:
    """The amount of each playable card that has this action, counting copies."""
    hand, found = firm.state.hands[firm.seat], (firm.deck.actions[each.card] for each in cards)
    return [c.amount for c in found if c.action == action for _ in range(hand.count(c.key) or 1)]


def keenest_first(firm: Firm) -> list[str]:
    """The Employees that can attack, starting with those that the defence would miss least."""
    able = [key for key in firm.ready if firm.skillz(key)]
    return sorted(able, key=lambda key: firm.clout(key) / firm.skillz(key))


def best_attack(firm: Firm, cards: Sequence[Playable] = ()) -> tuple[Attack | None, int]:
    """The attack that gains most, after the replies that it invites, and its likely damage.

    It counts on first playing those of `cards` that add Skillz or delegate a defender.
    """
    state, deck = firm.state, firm.deck
    boost = sum(help_in_hand(firm, cards, "skillz"))
    sidelined = len(help_in_hand(firm, cards, "delegate"))
    able = keenest_first(firm)
    rivals = [Firm(state, deck, seat) for seat in state.rivals(firm.seat)]
    waiting = state.yet_to_play()
    threats = {rival.seat: threat_from(rival) for rival in rivals if rival.seat in waiting}
    best: tuple[Attack | None, int] = (None, 0)
    best_score = -exposure(firm, (), max(threats.values(), default=0))
    for rival in rivals:
        rival.ready = rival.by_clout()[sidelined:]
    for size in range(len(able), 0, -1):
        team = firm.led(able[:size])
        skillz = firm.attack(team) + boost
        for rival in rivals:
            defenders = guards(rival, skillz, thrifty=False)
            damage = rival.damage(firm, skillz - rival.defence(defenders))
            fatal, after = damage >= state.budgets[rival.seat], dict(threats)
            if rival.seat in after:
                tied_up = sum(map(rival.skillz, defenders[1:]))
                after[rival.seat] = 0 if fatal else after[rival.seat] - tied_up
            score = (
                damage + fatal * 10 * POINT - exposure(firm, team, max(after.values(), default=0))
            )
            # With nobody left to reply, even a stymied attack costs nothing.
            if score > best_score or (not best[0] and not threats):
                best, best_score = (Attack(rival.seat, team), damage), score
    return best


def threat_from(rival: Firm) -> int:
    """The Skillz of a rival's full attack, with a guess at what its hand adds."""
    hidden = int(len(rival.state.hands[rival.seat]) * SKILLZ_AN_EVENT) if rival.ready else 0
    return rival.attack(rival.ready) + hidden


def exposure(firm: Firm, away: Sequence[str], threat: int) -> int:
    """What a later attack would cost with these Employees delegated. Ruin counts for more."""
    if not threat:
        return 0
    damage = max(0, threat - firm.defence([key for key in firm.ready if key not in away])) * POINT
    return damage * 3 if damage >= firm.state.budgets[firm.seat] else damage
