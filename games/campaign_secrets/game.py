"""Campaign Secrets, as the referee sees it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from games.campaign_secrets import choices, play, refusals, strategy, wording
from games.campaign_secrets.cards import CARD_TYPES, ELECTION_DAY, PRIMARIES, Deck, spread
from games.campaign_secrets.effects import EFFECT_TYPES
from games.campaign_secrets.features import Features
from games.campaign_secrets.foresight import CampaignForesight
from games.campaign_secrets.large_table_features import LargeTableFeatures
from games.campaign_secrets.moves import MOVE_TYPES
from games.campaign_secrets.state import WHOLE_VOTE, State
from games.campaign_secrets.view import View, imagine, open_view, view
from games.chance import Chance
from games.edition import Edition
from games.game import Game, Variant
from games.protocol import Ask, Choices, Move, Result, Seat, Table, Words, ranked


@dataclass(frozen=True)
class Options:
    """Campaign Secrets has no options."""


class CampaignSecrets(Game[State, Options, View]):
    key = "campaign-secrets"
    title = "Campaign Secrets"
    summary = "Court the voters, dig up your rivals' secrets and keep your own until Election Day."
    credit = (
        "Designed by JT Smith. Campaign Secrets is a trademark of Plain Black LLC. "
        "The card names, texts and values are our own."
    )
    seat_counts = range(2, 7)
    variants = (Variant("two-seats", 2), Variant("four-seats", 4), Variant("six-seats", 6))
    horizon = 4

    options_type = Options
    view_type = View
    card_types = CARD_TYPES
    move_types = MOVE_TYPES
    effect_types = EFFECT_TYPES

    def __init__(self, version: int) -> None:
        edition = Edition.read("games.campaign_secrets", version)
        self.deck = Deck(edition)
        self.foresight = CampaignForesight(self.deck, Features(self.deck))
        self.large_table_foresight = CampaignForesight(self.deck, LargeTableFeatures(self.deck))
        super().__init__(edition, self.deck.cards)

    def new_state(self, seats: int, options: Options) -> State:
        return State(
            votes=[0] * seats,
            undecided=WHOLE_VOTE,
            hands=[[] for _ in range(seats)],
            pile=[*spread(self.deck.copies), PRIMARIES],
            aside=[ELECTION_DAY],
            benefits=[0] * seats,
            version=self.version,
        )

    def setup(self, table: Table[State], first_seat: Seat) -> None:
        play.set_up(table, first_seat)

    def asks(self, state: State) -> Sequence[Ask]:
        if state.reveal:
            return [Ask(seat, "defence", reaction=True) for seat in state.reveal.waiting]
        return () if state.over else (Ask(state.turn, "turn"),)

    def choices(self, state: State, ask: Ask) -> Choices:
        if state.reveal:
            return Choices(choices.defences(state, self.deck, ask.seat))
        return choices.turn_choices(state, self.deck, ask.seat)

    def prompt(self, state: State, ask: Ask, words: Words) -> str:
        return wording.prompt(state, self.deck, ask.seat, words)

    def label(self, state: State, seat: Seat, move: Move, words: Words) -> str:
        return wording.label(state, self.deck, seat, move, words)

    def decide(self, table: Table[State], seat: Seat, move: Move) -> None:
        refusals.check(table.state, self.deck, seat, move)
        play.make(table, self.deck, seat, move)

    def leave(self, table: Table[State], seat: Seat) -> None:
        play.leave(table, self.deck, seat)

    def default(self, state: State, ask: Ask) -> Move:
        return choices.default_move(state, self.deck, ask.seat)

    def standings(self, state: State) -> Result:
        scores = state.scores
        places = ranked(scores, [(seat == state.winner, scores[seat]) for seat in state.seats])
        if state.winner is None:
            return Result((), places, "poll")
        return Result((state.winner,), places, "tie-break" if state.tie_break else "election-day")

    def view(self, state: State, seat: Seat | None) -> View:
        return view(state, seat)

    def open_view(self, state: State) -> View:
        return open_view(state)

    def imagine(self, view: View, chance: Chance) -> State:
        return imagine(view, self.deck, chance)

    def heuristic(self, state: State, ask: Ask, chance: Chance) -> Move:
        return strategy.heuristic(state, self.deck, ask.seat)

    def turn(self, state: State) -> int:
        return state.turn_number

    def prospects(self, state: State, seat: Seat) -> float:
        return strategy.prospects(state, self.deck, seat)

    def inventory(self, state: State) -> Counter[str]:
        placed = (secret.card for secret in state.secrets.values())
        things = Counter(chain(state.pile, state.aside, state.discards, placed, *state.hands))
        things["votes"] = sum(state.votes) + state.undecided
        return things
