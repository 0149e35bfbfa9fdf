"""The sensible legal moves, and the defaults. They depend on public facts and one's own hand."""

from games.cubicles import swaps
from games.cubicles.aims import playable
from games.cubicles.cards import Deck
from games.cubicles.firm import Firm
from games.cubicles.moves import (
    Accept,
    Attack,
    Bid,
    Decline,
    Defend,
    Draw,
    EndTurn,
    Offer,
    Pass,
    Play,
    Withdraw,
)
from games.cubicles.state import HAND_SIZE, OFFERS_A_TURN, Proposal, State
from games.protocol import Ask, Choices, Move, Seat

# How many targets, teams and so on are listed of each sort.
FEW = 3


def choices(state: State, deck: Deck, ask: Ask) -> Choices:
    seat = ask.seat
    if ask.kind == "offer":
        return Choices(answers(state, deck, seat), complete=False)
    if ask.kind == "draw":
        return Choices([Draw(), Pass()])
    if ask.kind == "discard":
        return Choices(endings(state, seat), complete=len(state.hands[seat]) <= HAND_SIZE)
    firm = Firm(state, deck, seat)
    if state.step == "hiring":
        offered = bids(firm)
        return Choices([Pass(), *offered], complete=not offered)
    if ask.kind == "defence":
        return Choices([*defences(firm), *plays(state, deck, seat)], complete=False)
    fights = [] if state.step == "cya" else attacks(firm)
    done = [EndTurn()] if len(state.hands[seat]) <= HAND_SIZE else []
    return Choices([Pass(), *plays(state, deck, seat), *fights, *done], complete=False)


def bids(firm: Firm) -> list[Bid]:
    state = firm.state
    least = (Bid(key, firm.price(key)) for key in ([state.lot.card] if state.lot else state.pool))
    return [bid for bid in least if bid.amount < firm.bid_limit(bid.card)]


def plays(state: State, deck: Deck, seat: Seat) -> list[Play]:
    def likeliest(key: str) -> tuple[bool, int]:
        return key in state.delegated, -deck.resources[key].cost

    moves = []
    for each in playable(state, deck, seat):
        rivals: list[Seat | None] = [*each.rivals]
        targets: list[str | None] = [*sorted(each.targets, key=likeliest)[:FEW]]
        moves += [Play(each.card, r, t) for r in rivals or [None] for t in targets or [None]]
    return moves


def attacks(firm: Firm) -> list[Attack]:
    best = sorted((key for key in firm.ready if firm.skillz(key)), key=lambda k: -firm.skillz(k))
    teams = [best, *(best[:size] for size in range(FEW, 1, -1)), *([key] for key in best[:FEW])]
    distinct = dict.fromkeys(firm.led(team) for team in teams if team)
    return [Attack(rival, team) for rival in firm.state.rivals(firm.seat) for team in distinct]


def defences(firm: Firm) -> list[Defend]:
    """The default, more and more defenders until the attack is stopped, each alone, and none."""
    best, teams = firm.by_clout(), [default_defence(firm).defenders]
    for size in range(1, len(best) + 1):
        teams.append(tuple(best[:size]))
        if not loss(firm, teams[-1]):
            break
    return [Defend(team) for team in dict.fromkeys([*teams, *((key,) for key in best), ()])]


def loss(firm: Firm, team: tuple[str, ...]) -> int:
    """What the open fight would cost its defender, with this team."""
    state = firm.state
    assert state.fight
    attacker = Firm(state, firm.deck, state.turn)
    return firm.damage(attacker, attacker.attack(state.fight.attackers) - firm.defence(team))


def default_defence(firm: Firm) -> Defend:
    best = tuple(firm.by_clout())
    teams = (best[:size] for size in range(1, len(best) + 1))
    budget = firm.state.budgets[firm.seat]
    return Defend(next((team for team in teams if loss(firm, team) < budget), best[:1]))


def ending(state: State, seat: Seat, discard: str | None = None) -> EndTurn:
    """Ends the turn with this discard, and then the oldest Events."""
    hand = state.hands[seat][:]
    if discard in hand:
        hand.remove(discard)
    return EndTurn(discard, tuple(hand[:-HAND_SIZE]))


def endings(state: State, seat: Seat) -> list[EndTurn]:
    cards = [*dict.fromkeys(state.hands[seat]), *state.holdings[seat]]
    if len(state.hands[seat]) > 2 * HAND_SIZE:
        cards = cards[:FEW]  # Each of these moves is long.
    return [ending(state, seat, card) for card in (None, *cards)]


def acceptances(state: State, deck: Deck, offer: Proposal) -> list[Accept]:
    spare = state.hands[offer.to][:]
    for key in offer.named:
        if key in spare:
            spare.remove(key)
    runs = (tuple(sorted(spare[at : at + offer.unnamed])) for at in range(HAND_SIZE + 1))
    picks = [
        run for run in dict.fromkeys(runs) if not swaps.acceptance_fault(state, deck, offer, run)
    ]
    return [Accept(offer.number, pick) for pick in (picks if offer.unnamed < FEW else picks[:1])]


def answers(state: State, deck: Deck, seat: Seat) -> list[Move]:
    moves: list[Move] = []
    for offer in state.open_offers:
        if offer.to == seat:
            moves += [Decline(offer.number), *acceptances(state, deck, offer)]
    return moves


def anytime(state: State, deck: Deck, seat: Seat) -> list[Move]:
    own = [Withdraw(offer.number) for offer in state.open_offers if offer.by == seat]
    others = swaps.partners(state, seat) if state.offers_made[seat] < OFFERS_A_TURN else []
    ideas = (idea for other in others for idea in suggestions(state, deck, seat, other))
    fresh = [m for m in ideas if not swaps.repeats(state, swaps.proposal(state, deck, seat, m))]
    return [*answers(state, deck, seat), *own, *fresh]


def suggestions(state: State, deck: Deck, seat: Seat, other: Seat) -> list[Offer]:
    """One offer of each sort, to show what can be done."""

    def assets(owner: Seat) -> tuple[str, ...]:
        return tuple(key for key in state.holdings[owner] if key in deck.assets)[:1]

    def staff(owner: Seat) -> tuple[str, ...]:
        held = state.holdings[owner]
        return tuple(k for k in held if k in deck.employees and k not in state.delegated)[:1]

    offers = []
    if oldest := tuple(state.hands[seat][:1]):
        offers.append(Offer(other, oldest, any_events=min(1, len(state.hands[other]))))
    if assets(other) and (price := assets(seat) or oldest):
        offers.append(Offer(other, price, assets(other)))
    if swaps.may_transfer(state, seat, other) and staff(seat) and staff(other):
        offers.append(Offer(other, staff(seat), staff(other)))
    return offers


def default_move(state: State, deck: Deck, ask: Ask) -> Move:
    if ask.kind == "offer":
        return Decline(next(offer.number for offer in state.open_offers if offer.to == ask.seat))
    if ask.kind == "defence":
        return default_defence(Firm(state, deck, ask.seat))
    if state.step == "hiring":
        return Pass()
    return Draw() if state.step == "draw" else ending(state, ask.seat)
