"""What happens to the candidates and the states, from the nominations to the result."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

from games.election_night.cards import BY_TYPE, Amounts, spoken_cards
from games.election_night.state import Reason, State, Ticket, Verdict
from games.protocol import Effect, PublicEffect, Seat, Words, described


@dataclass(frozen=True)
class StatesShuffled(Effect[State]):
    """The order of the states, top card first. Nobody sees this during play."""

    order: tuple[str, ...]
    type: Literal["states.shuffled"] = "states.shuffled"

    def apply(self, state: State) -> None:
        state.state_deck = self.order

    def text(self, words: Words) -> str:
        return ""


@dataclass(frozen=True)
class StatesTurned(PublicEffect[State]):
    """States go from the top of their deck to the face-up row."""

    states: tuple[str, ...]
    type: Literal["states.turned"] = "states.turned"

    def apply(self, state: State) -> None:
        state.row += self.states
        state.state_deck = state.state_deck[len(self.states) :]

    def text(self, words: Words) -> str:
        return f"The polls open in {words.cards(self.states)}."


@dataclass(frozen=True)
class NominationsOpened(PublicEffect[State]):
    """This seat is the first to choose a candidate, and the first to play."""

    seat: Seat
    type: Literal["nominations.opened"] = "nominations.opened"

    def apply(self, state: State) -> None:
        state.turn = self.seat

    def text(self, words: Words) -> str:
        return f"{words.seat(self.seat)} goes first."


@dataclass(frozen=True)
class CandidateNominated(PublicEffect[State]):
    """A seat chooses who runs for it."""

    seat: Seat
    candidate: str
    running_mate: str | None
    modifiers: Amounts = field(metadata=described(f"Both together. {BY_TYPE}"))
    type: Literal["candidate.nominated"] = "candidate.nominated"

    def apply(self, state: State) -> None:
        state.tickets[self.seat] = Ticket(self.candidate, self.running_mate, self.modifiers)
        state.turn = state.after(self.seat)

    def text(self, words: Words) -> str:
        mate = f", with {words.card(self.running_mate)}" if self.running_mate else ""
        return f"{words.seat(self.seat)} nominates {words.card(self.candidate)}{mate}."


@dataclass(frozen=True)
class StateClaimed(PublicEffect[State]):
    """A seat pays these cards, and wins a state."""

    seat: Seat
    state: str
    votes: int
    cards: tuple[str, ...]
    type: Literal["state.claimed"] = "state.claimed"

    def apply(self, state: State) -> None:
        state.win(self.seat, self.state, self.votes, self.cards)
        state.last_claim = state.turn_number
        if state.loan in self.cards:
            state.loan = None

    def text(self, words: Words) -> str:
        prize = f"{words.card(self.state)} ({self.votes} votes)"
        return f"{words.seat(self.seat)} wins {prize}, paying {spoken_cards(self.cards)}."


@dataclass(frozen=True)
class StateCalled(PublicEffect[State]):
    """Nobody has claimed for too long, so the nearest seat gets a state for what it can pay."""

    seat: Seat
    state: str
    votes: int
    cards: tuple[str, ...]
    type: Literal["state.called"] = "state.called"

    def apply(self, state: State) -> None:
        state.win(self.seat, self.state, self.votes, self.cards)

    def text(self, words: Words) -> str:
        return (
            f"The networks tire of waiting and call {words.card(self.state)} ({self.votes} votes) "
            f"for {words.seat(self.seat)}, who pays {spoken_cards(self.cards)}."
        )


@dataclass(frozen=True)
class TurnPassed(PublicEffect[State]):
    """A seat ends its turn without a claim."""

    seat: Seat
    type: Literal["turn.passed"] = "turn.passed"

    def apply(self, state: State) -> None:
        """The next turn starts at once."""

    def text(self, words: Words) -> str:
        return f"{words.seat(self.seat)} claims no state."


@dataclass(frozen=True)
class PledgeOpened(PublicEffect[State]):
    """Every state is won and nobody has 270, so this seat must pledge its votes."""

    seat: Seat
    type: Literal["pledge.opened"] = "pledge.opened"

    def apply(self, state: State) -> None:
        state.turn, state.phase = self.seat, "pledge"

    def text(self, words: Words) -> str:
        return f"Nobody has 270. The pledge of {words.seat(self.seat)} will decide it."


@dataclass(frozen=True)
class CampaignEnded(PublicEffect[State]):
    """One of three seats has left, and takes no more turns."""

    since: ClassVar[int] = 2

    seat: Seat
    type: Literal["campaign.ended"] = "campaign.ended"

    def apply(self, state: State) -> None:
        if state.phase == "candidate" and state.turn == self.seat:
            state.turn = state.after(self.seat)

    def text(self, words: Words) -> str:
        return f"{words.seat(self.seat)} is out of the race, and takes no more turns."


@dataclass(frozen=True)
class ElectionDecided(PublicEffect[State]):
    """The result. After a pledge, the Vice President is the seat that pledged."""

    reason: Reason
    president: Seat | None
    vice_president: Seat | None
    type: Literal["election.decided"] = "election.decided"

    def apply(self, state: State) -> None:
        state.verdict = Verdict(self.reason, self.president, self.vice_president)
        state.phase = "over"

    def text(self, words: Words) -> str:
        if self.president is None:
            return "Nobody can reach 270. The election is a draw."
        elected = f"{words.seat(self.president)} is elected President"
        if self.vice_president is None:
            return f"{elected}."
        pledged = " pledges, and" if self.reason == "pledge" else ""
        return f"{elected}. {words.seat(self.vice_president)}{pledged} is Vice President."


EFFECT_TYPES = (
    StatesShuffled,
    StatesTurned,
    NominationsOpened,
    CandidateNominated,
    StateClaimed,
    StateCalled,
    TurnPassed,
    PledgeOpened,
    CampaignEnded,
    ElectionDecided,
)
