"""The events of play: the deal, moves and resignations."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from events.event import Event
from events.fields import Count, SeatNumber, actor_only, public, secret
from events.match.decisions import Asked
from events.match.event_types.base import EventData, Scene, Signable, seat_of
from events.match.event_types.results import MatchResult, result_sentence
from games.protocol import Effect, Move, Words

if TYPE_CHECKING:
    from events.match.state import Match

_PLAYED_BY_DEFAULT = {
    "timeout": "{} runs out of time, and the default move is played.",
    "autopilot": "The default move is played for {}.",
}


@dataclass(frozen=True, kw_only=True)
class GameStep(EventData):
    """An event in which the game's rules ran, with all that followed from them."""

    effects: Sequence[Effect[Any]] = public(
        "In order. During play, only those that the viewer may see."
    )
    asked: Sequence[Asked] = public("The decisions that this opens.")
    draws: Count | None = secret(
        "The draws of chance so far, if this made any. Only once the match is over.",
        default=None,
        since=1,
    )
    result: MatchResult | None = public("If this ends the match.", default=None, since=1)

    def apply_effects(self, match: Match, event: Event) -> None:
        for effect in self.effects:
            effect.apply(match.state)

    def apply(self, match: Match, event: Event) -> None:
        if self.draws is not None:
            match.drawn = self.draws
        if self.result:
            match.finish(self.result)
        else:
            match.open_decisions(self.asked)

    def effect_sentences(self, scene: Scene) -> Iterator[str]:
        words = Words(scene.seat_names, scene.game.cards)
        return (effect.text(words) for effect in self.effects)


@dataclass(frozen=True, kw_only=True)
class MatchStarted(GameStep):
    """The deal. A fork has its position already, and so has no effects here."""

    type = "match.started"
    announced = True

    first_seat: SeatNumber = public("The seat that starts.")

    def apply_effects(self, match: Match, event: Event) -> None:
        match.open_table()
        super().apply_effects(match, event)

    def apply(self, match: Match, event: Event) -> None:
        match.status, match.started_at, match.started_seq = "playing", match.at, match.seq
        super().apply(match, event)

    def sentences(self, scene: Scene) -> Iterator[str]:
        yield "The match begins."
        yield from self.effect_sentences(scene)
        yield result_sentence(self.result, scene.seat_names)


@dataclass(frozen=True, kw_only=True)
class MoveMade(GameStep, Signable):
    """One move, with all that follows from it."""

    type = "move.made"

    decision: str | None = public("The decision answered. Null for a move from `anytime`.")
    move: Move = actor_only("During play, shown only to the seat that made it.")
    forfeited: bool = public(
        "True if this timeout cost the player the seat.", default=False, since=1
    )

    def apply_effects(self, match: Match, event: Event) -> None:
        if self.forfeited:
            match.state.depart(seat_of(event))
        super().apply_effects(match, event)

    def apply(self, match: Match, event: Event) -> None:
        seat = seat_of(event)
        after = match.seats[seat]
        if self.decision is not None:
            after = match.seat_after(seat, match.at, timed_out=event["actor"]["by"] == "timeout")
        match.seats[seat] = after._replace(moves_made=after.moves_made + 1, moved_seq=match.seq)
        self.note_signature(match, event)
        if event["actor"]["by"] == "player":
            match.person_moved = True
            if seat in match.proposals:
                match.proposals = {s: kind for s, kind in match.proposals.items() if s != seat}
        if self.forfeited:
            match.depart(seat, "forfeited")
        super().apply(match, event)

    def sentences(self, scene: Scene) -> list[str]:
        name = scene.actor_name
        told = [
            _PLAYED_BY_DEFAULT.get(scene.actor["by"], "").format(name),
            *self.effect_sentences(scene),
            f"{name} forfeits the match." if self.forfeited else "",
            result_sentence(self.result, scene.seat_names),
        ]
        return told if any(told) else [f"{name} makes a move."]


@dataclass(frozen=True, kw_only=True)
class SeatResigned(GameStep, Signable):
    """A player resigns."""

    type = "seat.resigned"

    effects: Sequence[Effect[Any]] = public(
        "What the rules do when the seat leaves, if anything.", default=(), since=2
    )
    asked: Sequence[Asked] = public("The decisions that this opens, if any.", default=(), since=2)

    def apply_effects(self, match: Match, event: Event) -> None:
        match.state.depart(seat_of(event))
        super().apply_effects(match, event)

    def apply(self, match: Match, event: Event) -> None:
        match.depart(seat_of(event), "resigned")
        super().apply(match, event)

    def sentences(self, scene: Scene) -> Iterator[str]:
        yield f"{scene.actor_name} resigns."
        yield from self.effect_sentences(scene)
        yield result_sentence(self.result, scene.seat_names)
