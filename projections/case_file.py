"""Everything that bears on one event, as far as a viewer may know it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Annotated, cast

from events.commands.refusals import REFUSALS_KEPT
from events.event import Event
from events.fields import Count, Format
from events.match import Match
from events.match.decisions import Decision
from events.notes import Message, RefusedMove, SentWith
from events.problem import Problem
from events.store import senders
from events.store.referee import Referee
from events.store.side_streams import SideStreams
from events.times import millis
from events.verify import signatures
from events.verify.chance_trace import TracedEvents, UseOfChance
from events.verify.redecide import Unsound, redecide, unstarted
from games.protocol import Seat, Words, counted
from games.shapes import Json, load_effect
from projections import views
from projections.reader import Look
from projections.view_types import Choice, ServedEvent, View
from projections.viewer import REFEREE

# Talk counts as near an event for so many events on either side.
_NEAR, _MOST_TALK = 10, 50

_SENT_BY = {
    "player": "sent by {}",
    "bot": "played by {}",
    "timeout": "played for {} on a timeout",
    "autopilot": "played for {} by default",
    "arbiter": "sent by an arbiter",
    "server": "made by the server",
    "operator": "made by the operator",
    "director": "sent by the tournament's director",
}


@dataclass
class RuledEffect:
    """An effect, with the rule behind it."""

    type: str
    text: Annotated[str, "The effect in words. Empty for bookkeeping."]
    rule: Annotated[str, "The rule's id."]
    rule_text: str
    effect: Annotated[Json, Format(schema="Effect")]


@dataclass(kw_only=True)
class CaseFile:
    """All that bears on one event. A part that the viewer may not see is null."""

    event: ServedEvent
    summary: Annotated[str, "The case in words."] = ""
    time_left_ms: Annotated[Count | None, "Null unless the event answers a decision."]
    view: Annotated[View | None, "The actor's, just before the event."]
    choices: Annotated[
        list[Annotated[Choice, Format(schema="OtherChoice")]] | None,
        "What that view listed for such a move.",
    ]
    effects: Annotated[list[RuledEffect], "Those that the viewer may see."]
    draws: Annotated[list[UseOfChance] | None, "Null until the match is over."]
    refusals: Annotated[list[RefusedMove] | None, "The actor's first few for this decision."]
    talk: Annotated[list[Message], "What was said within ten events of it."]
    sent_with: Annotated[
        SentWith | None,
        "The token behind a move, proposal or resignation. Only for that seat and arbiters.",
    ] = None
    signed: Annotated[
        bool | None,
        "Whether it has a good signature of its seat. Null unless a seat that signs sent it.",
    ]
    reproduced: Annotated[bool, "Whether replaying the event under the rules gives the same."]


class CaseFiles:
    def __init__(self, referee: Referee, side_streams: SideStreams) -> None:
        self._referee = referee
        self._side_streams = side_streams

    def open(
        self, look: Look, seq: int, names: Sequence[str], tokens_of: Collection[Seat] = ()
    ) -> CaseFile:
        """Returns an event's case file. `tokens_of` has the seats whose tokens may be named."""
        match = look.match
        event = self._referee.log.event(match.id, seq) if 1 <= seq <= match.seq else None
        if event is None:
            raise Problem("not-found", f"The match has events 1 to {match.seq}.")
        before = self._referee.replay(match.id, seq - 1) if seq > 1 else unstarted(event)
        refusals = self._side_streams.read(match.id, "refusals")
        talk = self._side_streams.read(match.id, "talk")
        seat, token = event["actor"]["seat"], None
        if seat is None or seat not in tokens_of:
            refusals = [note | {"sent_with": None} for note in refusals]
        elif signatures.is_sent_from_seat(event):
            notes = self._side_streams.read(match.id, "senders")
            token = senders.sent_with(notes, seat, seq, len(before.restores))
        return case_file(look, before, event, names, refusals, talk, token)


def case_file(
    look: Look,
    before: Match,
    event: Event,
    names: Sequence[str],
    refusals: list[Json],
    talk: list[Json],
    sent_with: SentWith | None = None,
) -> CaseFile:
    match, viewer = look
    actor, served = event["actor"]["seat"], views.served(match, event, viewer, names)
    privy = viewer in (REFEREE, actor)
    view = views.view(before, actor) if privy and actor is not None else None
    decision = _answered(before, event)
    draws, reproduced = _decided_again(before, event)
    case = CaseFile(
        event=served,
        time_left_ms=max(0, decision.deadline - millis(event["at"])) if decision else None,
        view=view,
        choices=_choices(view, decision) if view else None,
        effects=_effects(match, served, names),
        draws=draws if match.over and viewer == REFEREE else None,
        refusals=_refusals(before, event, refusals) if privy else None,
        talk=_talk(event, talk),
        sent_with=sent_with,
        signed=_signed(before, event),
        reproduced=reproduced,
    )
    case.summary = _summary(case, decision, names)
    return case


def _signed(before: Match, event: Event) -> bool | None:
    seat = event["actor"]["seat"]
    if seat is None or not (signatures.is_sent_from_seat(event) and before.seats[seat].signing_key):
        return None
    return signatures.fault(before, event) is None


def _refusals(before: Match, event: Event, refusals: list[Json]) -> list[RefusedMove]:
    """Returns the actor's refused moves for this decision, or else for this position.

    Their numbers are left out, as they would tell how often the other seats were refused.
    """
    seat, decision, seq = event["actor"]["seat"], event["data"].get("decision"), event["seq"]
    own = [note for note in refusals if note["seat"] == seat]
    found = [n for n in own if (n["decision"] == decision if decision else n["seq"] == seq - 1)]
    if seat is not None:
        # An invalid move out of turn belongs to no decision, so it goes with the next one.
        since = before.seats[seat].moved_seq
        strays = (n for n in own if n["code"] == "invalid" and not n["decision"] and n not in found)
        found = [n for n in strays if since <= n["seq"] < seq][:REFUSALS_KEPT] + found
    return [
        cast(RefusedMove, {name: value for name, value in note.items() if name != "number"})
        for note in found
    ]


def _talk(event: Event, talk: list[Json]) -> list[Message]:
    def distance(message: Json) -> float:
        return float(abs(message["seq"] + 0.5 - event["seq"]))

    near = sorted((each for each in talk if distance(each) < _NEAR), key=distance)
    return cast(list[Message], sorted(near[:_MOST_TALK], key=lambda each: each["number"]))


def _answered(before: Match, event: Event) -> Decision | None:
    answered = event["data"].get("decision")
    return next((each for each in before.decisions.values() if each.id == answered), None)


def _choices(view: View, answered: Decision | None) -> list[Choice]:
    return list(view["decision"]["choices"] if answered and view["decision"] else view["anytime"])


def _decided_again(before: Match, event: Event) -> tuple[list[UseOfChance], bool]:
    pending = TracedEvents(before.copy(), millis(event["at"]))
    try:
        redecide(pending, event)
    except Unsound:
        return pending.trace, False
    return pending.trace, True


def _effects(match: Match, served: ServedEvent, names: Sequence[str]) -> list[RuledEffect]:
    game, words = match.game, Words(names, match.game.cards)
    return [
        RuledEffect(
            type=effect["type"],
            text=load_effect(game, effect).text(words),
            rule=effect["rule"],
            rule_text=game.rules[effect["rule"]].text,
            effect=effect,
        )
        for effect in served["data"].get("effects", ())
    ]


def _summary(case: CaseFile, decision: Decision | None, names: Sequence[str]) -> str:
    event = case.event
    by, actor = event["actor"]["by"], event["actor"]["seat"]
    sender = _SENT_BY[by].format("the creator" if actor is None else names[actor])
    timing = ""
    if decision:
        left = (decision.deadline - millis(event["at"])) / 1000
        timing = f", {abs(left):,.1f} s {'before' if left > 0 else 'after'} its deadline"
    sentences = [f"Event {event['seq']} was {sender} at {event['at']}{timing}.", event["text"]]
    if case.sent_with:
        sentences.append(f"It came with the token {case.sent_with['token_id']}.")
    if case.signed is not None:
        sentences.append(f"It {'has' if case.signed else 'lacks'} a good signature of its seat.")
    if decision and case.choices:
        sentences.append(f"The seat was shown {counted(len(case.choices), 'choice')}.")
    if case.refusals:
        sentences.append(f"The referee refused {counted(len(case.refusals), 'other attempt')}.")
    if case.draws:
        sentences.append(f"It used chance {counted(len(case.draws), 'time')}.")
    same = "the same result" if case.reproduced else "another result: the event is not sound"
    return " ".join([*sentences, f"Replaying it under the rules gives {same}."])
