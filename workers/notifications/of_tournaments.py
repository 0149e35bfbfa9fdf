"""Who is told what about a tournament itself. Its matches tell of their own pairings."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from events.event import Event
from events.store.event_store import TOURNAMENTS
from events.store.outbox import OutboxEntry, Place
from events.store.tournaments import Tournaments
from events.tournament import Tournament
from events.tournament.event_types import Ending
from games.protocol import counted
from workers.notifications.notice import Notice, NotificationType
from workers.notifications.store import Notifications

# Whether one player may invite another.
MayInvite = Callable[[str, str], bool]

_WHY_CANCELLED: dict[Ending | None, str] = {
    "director": " by its director",
    "director-gone": ", as its director's account is closed",
    "too-few-entrants": ", as it has fewer than 2 entrants",
    "expired": ", as it was not started within a year",
}


@dataclass(frozen=True)
class Announcer:
    """The subscriber that turns a tournament's events into notifications."""

    tournaments: Tournaments
    notifications: Notifications
    may_invite: MayInvite

    def __call__(self, entry: OutboxEntry, _: Place) -> None:
        if entry.kind == TOURNAMENTS.name:
            tournament = self.tournaments.after_entry(entry)
            [event] = self.tournaments.log.read(tournament.id, entry.seq, entry.seq)
            self.notifications.add(for_event(tournament, event, self.may_invite))


def for_event(tournament: Tournament, event: Event, may_invite: MayInvite) -> Iterator[Notice]:
    """Yields the notices of an event, given the tournament just after it."""
    terms, data = tournament.terms, event["data"]
    name = f'the tournament "{terms.name}"'

    def tell(
        players: Iterable[str], type_: NotificationType, text: str, **more: Any
    ) -> Iterator[Notice]:
        about = {"match": None, "tournament": tournament.id, "game": terms.game}
        slot = f"{type_}:{tournament.id}:{tournament.seq}"
        for player in dict.fromkeys(players):
            yield Notice(player, slot, {"type": type_, "text": text, **about, **more})

    match event["type"]:
        case "tournament.created":
            others = (each for each in terms.invited or () if each != terms.director)
            willing = (each for each in others if may_invite(terms.director, each))
            # One slot for each director, so that nobody can flood a player with invitations.
            slot = f"invitation:{terms.director}"
            for each in tell(
                willing, "invitation", f"invites you to {name}.", sender=terms.director
            ):
                yield each._replace(slot=slot, order=tournament.at, version=tournament.id)
        case "entrant.left" if data["reason"] == "expelled":
            yield from tell([data["player"]], "cancelled", f"You have been removed from {name}.")
        case "round.paired":
            for pairing in (each for each in data["pairings"] if each["match"] is None):
                what = "a walkover" if pairing["players"][1:] else "a bye"
                text = f"You have {what} in round {data['round']} of {name}."
                present = (each for each in pairing["players"] if each not in tournament.left)
                yield from tell(present, "pairing", text, round=data["round"])
        case "tournament.finished" | "standings.corrected":
            ended = event["type"] == "tournament.finished"
            type_: NotificationType = "finished" if ended else "ruling"
            news = f"The last round of {name} is over." if ended else f"A ruling changes {name}."
            for line in data["standings"]:
                own = f"Your rank is {line['rank']}, with {counted(line['points'], 'point')}."
                yield from tell([line["player"]], type_, f"{news} {own}")
            yield from tell({terms.director} - set(tournament.entrants), type_, news)
        case "tournament.cancelled":
            text = f'The tournament "{terms.name}" is cancelled{_WHY_CANCELLED[tournament.ending]}.'
            yield from tell([*tournament.active, terms.director], "cancelled", text)
