"""What happens to the vote, from the first poll to the final count."""

from dataclasses import dataclass
from typing import Literal

from games.campaign_secrets.state import State, TieDraw
from games.protocol import Effect, PublicEffect, Seat, Words, counted


@dataclass(frozen=True)
class PollOpened(PublicEffect[State]):
    """Every seat gets its starting points from the undecided vote."""

    points: int
    type: Literal["poll.opened"] = "poll.opened"

    def apply(self, state: State) -> None:
        state.votes = [self.points for _ in state.seats]
        state.undecided -= sum(state.votes)

    def text(self, words: Words) -> str:
        return f"Each candidate starts with {counted(self.points, 'point')}."


@dataclass(frozen=True)
class VotesGained(PublicEffect[State]):
    """Points go from the undecided vote to a seat."""

    seat: Seat
    points: int
    type: Literal["votes.gained"] = "votes.gained"

    def apply(self, state: State) -> None:
        state.undecided -= self.points
        state.votes[self.seat] += self.points

    def text(self, words: Words) -> str:
        if not self.points:
            return "Nobody is left undecided."
        return f"{words.seat(self.seat)} gains {counted(self.points, 'point')}."


@dataclass(frozen=True)
class VotesReturned(PublicEffect[State]):
    """Points go from a seat back to the undecided vote."""

    seat: Seat
    points: int
    type: Literal["votes.returned"] = "votes.returned"

    def apply(self, state: State) -> None:
        state.votes[self.seat] -= self.points
        state.undecided += self.points

    def text(self, words: Words) -> str:
        if not self.points:
            return f"{words.seat(self.seat)} has nothing left to lose."
        return f"{words.seat(self.seat)} loses {counted(self.points, 'point')}."


@dataclass(frozen=True)
class VotesTaken(PublicEffect[State]):
    """Points go to `seat` from the opponent `source`."""

    seat: Seat
    source: Seat
    points: int
    type: Literal["votes.taken"] = "votes.taken"

    def apply(self, state: State) -> None:
        state.votes[self.source] -= self.points
        state.votes[self.seat] += self.points

    def text(self, words: Words) -> str:
        points = counted(self.points, "point")
        return f"{words.seat(self.seat)} takes {points} from {words.seat(self.source)}."


@dataclass(frozen=True)
class SecretCounted(PublicEffect[State]):
    """On Election Day a secret is turned up, and adds its benefit to its holder's score."""

    seat: Seat
    secret: int
    card: str
    points: int
    type: Literal["secret.counted"] = "secret.counted"

    def apply(self, state: State) -> None:
        state.benefits[self.seat] += self.points

    def text(self, words: Words) -> str:
        return (
            f"{words.seat(self.seat)} got away with secret {self.secret}, "
            f"{words.card(self.card)}, and scores {counted(self.points, 'point')}."
        )


@dataclass(frozen=True)
class TieShuffled(Effect[State]):
    """The tie-break's 1% and 5% cards, top card first. Nobody sees this during play."""

    order: tuple[int, ...]
    type: Literal["tie.shuffled"] = "tie.shuffled"

    def apply(self, state: State) -> None:
        """These cards are all drawn within the same move."""

    def text(self, words: Words) -> str:
        return ""


@dataclass(frozen=True)
class TieDrawn(PublicEffect[State]):
    """A tied seat draws a 1% card, or the 5% card that wins."""

    seat: Seat
    percent: int
    type: Literal["tie.drawn"] = "tie.drawn"

    def apply(self, state: State) -> None:
        state.tie_break += (TieDraw(self.seat, self.percent),)

    def text(self, words: Words) -> str:
        return f"To break the tie, {words.seat(self.seat)} draws a card: {self.percent}%."


@dataclass(frozen=True)
class ElectionWon(PublicEffect[State]):
    """The winner, with its final score."""

    seat: Seat
    score: int
    type: Literal["election.won"] = "election.won"

    def apply(self, state: State) -> None:
        state.winner = self.seat

    def text(self, words: Words) -> str:
        return f"{words.seat(self.seat)} wins the election with {counted(self.score, 'point')}."


EFFECT_TYPES = (
    PollOpened,
    VotesGained,
    VotesReturned,
    VotesTaken,
    SecretCounted,
    TieShuffled,
    TieDrawn,
    ElectionWon,
)
