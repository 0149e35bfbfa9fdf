"""Plays one match, from its invitation to its end."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass

from events.event import canonical
from games.shapes import Json
from service.bot import BotError
from service.bot.api import Api, Reply
from service.bot.chooser import BadMove, Chooser
from service.bot.folder import BotFolder, Request
from service.cli.terminal import say

_LONGEST_WAIT = 25
# The problems that say that something is wrong with a move itself.
_BAD_MOVE = ("illegal-move", "invalid", "malformed", "too-large", "offer-closed")


@dataclass(frozen=True)
class Player:
    """What all of a bot's matches share. `games` are those that it plays, or empty for all."""

    id: str
    api: Api
    folder: BotFolder
    chooser: Chooser
    games: Collection[str]


class _CannotPlay(Exception):
    """This match cannot be played on. The others can."""


class Seat:
    def __init__(self, player: Player, match: str) -> None:
        self._player, self._match, self._path = player, match, f"/matches/{match}"
        self._api, self._folder = player.api, player.folder

    def play(self) -> None:
        """Returns when the match is over, or the bot has no part in it. Raises BotError."""
        try:
            # After a restart, the last request may not have arrived, or its receipt not come back.
            if resumed := self._folder.last_request(self._match):
                self._send(resumed)
            view = self._view()
            if view["status"] == "waiting" and view["you"] is None:
                view = self._answer_invitation(view)
            took_part = bool(resumed) or _is_live(view)
            while _is_live(view):
                view = self._take_turn(view) if view["decision"] else self._await_turn(view)
            if took_part:
                say(f"{self._match} {view['game']}: {_outcome(view)}")
        except _CannotPlay as error:
            self._warn(str(error))
        self._folder.forget_request(self._match)

    def _answer_invitation(self, view: Json) -> Json:
        player = self._player
        kept = (seat for seat in view["seats"] if seat.get("player", {}).get("id") == player.id)
        if all(seat["declined"] for seat in kept):
            return view
        if player.games and view["game"] not in player.games:
            self._api.request("POST", f"{self._path}/leave", {})
            say(f"{self._match} {view['game']}: declined")
            return view
        key = {name: self._folder.key.jwk[name] for name in ("kty", "crv", "x")}
        reply = self._send(Request("join", {"entropy": secrets.token_hex(32), "signing_key": key}))
        if "receipt" not in reply.body:
            raise _CannotPlay(f"Cannot join. {reply.detail}")
        say(f"{self._match} {view['game']}: joined")
        return reply.body.get("view") or self._view()

    def _await_turn(self, view: Json) -> Json:
        # Without `after`, an offer that is left open would end every wait at once.
        return self._view(until="turn", after=view["seq"], wait=_wait_seconds(view))

    def _await_event(self, view: Json) -> Json:
        return self._view(after=view["seq"], wait=_wait_seconds(view))

    def _take_turn(self, view: Json) -> Json:
        try:
            return self._move(view, self._player.chooser.choose(view))
        except BadMove as error:
            first = view["decision"]["choices"][0]
            self._warn(
                f"At seq {view['seq']}, {self._player.chooser.name} {error} "
                f"Playing the first choice instead: {first['label']}"
            )
            for line in error.trace.splitlines():
                say(line, err=True)
        try:
            return self._move(view, first["move"])
        except BadMove:  # a rival's swap has changed the choices meanwhile
            return self._await_event(view)

    def _move(self, view: Json, move: Json) -> Json:
        """Sends a move, and returns the view at the bot's next turn. Raises BadMove."""
        # An offer answers no decision. If none of its type is listed, the server says so.
        is_free = any(each["move"]["type"] == move.get("type") for each in view["anytime"])
        reply = self._send_move(view, move, None if is_free else view["decision"]["id"])
        if "decision" in reply.body.get("errors", ()):
            reply = self._send_move(view, move, None)
        if "signature" in reply.body.get("errors", ()):
            raise _CannotPlay("Its seat was joined with another signing key than this bot's.")
        sent = canonical(move).decode()[:500]
        if reply.code in _BAD_MOVE:
            rule = f" ({reply.body['rule']})" if "rule" in reply.body else ""
            raise BadMove(f"returned {sent}, which was refused{rule}. {reply.detail}")
        if reply.code is None and reply.body["seq"] <= view["seq"]:
            raise BadMove(f"returned {sent}, which it has played already.")
        if reply.code is None:
            return dict(reply.body["view"])
        if reply.code == "forbidden" and self._view()["decision"] == view["decision"]:
            raise BotError(f"Cannot move in {self._match}. {reply.detail}")
        # Play can overtake a decision, or be paused, through no fault of the bot's.
        if reply.code != "wrong-status" and reply.body.get("why") not in ("overtaken", "over"):
            self._warn(f"The move at seq {view['seq']} was not taken. {reply.detail}")
        return self._await_event(view)

    def _send_move(self, view: Json, move: Json, decision: str | None) -> Reply:
        body: Json = {"decision": decision, "move": move}
        # A seat that was taken without this command, such as a creator's `me`, may have no key.
        if view["seats"][view["you"]].get("signs"):
            body["seen"] = view["seq"]
            signed = canonical({"match": self._match, "seat": view["you"], **body})
            body["signature"] = self._folder.key.sign(signed)
        key = None if decision else secrets.token_hex(16)
        return self._send(Request("moves", body, key), wait=_wait_seconds(view))

    def _send(self, request: Request, **query: float) -> Reply:
        """Sends a join or a move, and keeps its receipt, or that of its refusal."""
        self._folder.save_request(self._match, request)
        action, body, key = request
        reply = self._api.request("POST", f"{self._path}/{action}", body, key, **query)
        if receipt := reply.body.get("receipt"):
            self._folder.keep_receipt(self._match, receipt)
            if action == "join" and any(receipt.get(name) != body[name] for name in body):
                self._warn("The receipt of its join has other entropy or another key than it sent.")
        return reply

    def _view(self, **query: object) -> Json:
        reply = self._api.get(self._path, **query)
        if reply.code:
            raise _CannotPlay(reply.detail)
        return reply.body

    def _warn(self, text: str) -> None:
        say(f"{self._match}: {text}", err=True)


def _is_live(view: Json) -> bool:
    return view["you"] is not None and view["status"] in ("waiting", "playing")


def _wait_seconds(view: Json) -> float:
    """Returns a long poll's `wait`: short enough that a lost request can be sent again in time."""
    shortest = min(view["clock"]["move_seconds"], view["clock"]["reaction_seconds"])
    return float(min(_LONGEST_WAIT, max(1, shortest / 4)))


def _outcome(view: Json) -> str:
    if view["status"] == "cancelled":
        return "cancelled"
    if view["you"] is None:
        return "left"
    winners = view["result"]["winners"]
    return "won" if view["you"] in winners else "lost" if winners else "no winner"
