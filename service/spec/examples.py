"""Examples from matches that are really played, with a fixed seed, key and clock."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, cast

import orjson
from flask import Flask

from events import times
from events.commands.disputes import words_hash
from events.event import Event, canonical
from events.match import Match, disputes, fork, play, proposals, seating
from events.match.pending_events import PendingEvents
from events.match.terms import SeatPlan, agree
from events.problem import Code, Problem, invalid, no_such_match
from events.proof import merkle, receipts
from events.proof.checkpoint import Checkpoint
from events.proof.keyring import Key
from events.proof.ledger_entry import entry_for
from games import registry
from games.game import AnyGame
from games.protocol import Move, Refusal
from games.shapes import Json, plain
from projections import disputes as dispute_views
from projections import inbox, scores, views
from projections.case_file import case_file
from projections.projector import projection
from projections.reader import Look
from service.http import problems
from service.http.bodies import too_large
from service.pages import Page
from service.presenter import Confirmed, Presenter
from service.spec import (
    analysis_examples,
    rating_examples,
    seek_examples,
    sign_in_examples,
    tournament_examples,
)
from service.spec.problem_codes import MEANING
from workers.notifications import of_matches

MATCH_ID = "0a7c41d9e2b85f3306c1ab94de"
_FORK_ID = "03b8e6f1c9207d4a5e3f8b6c12"
PLAYER_ID, NAME = "5d1e09c7b3a2f48860ce", "Ada"
_RIVAL_ID = "e47b20c915d8a63f01b2"
TOKEN_ID = "9b1f04c6d27ae358"
WEBHOOK_ID = "3c8e5a70f1b9d246"
_SEED, _ENTROPY = "5eed" * 16, "c0de" * 16
_KEY = Key(bytes(32))
_START = times.millis("2026-03-01T12:00:00.000Z")
_MOVE_MS, _MOST_MOVES = 4_000, 200

# By the name of a schema, then by the example's own.
Examples = dict[str, Json]


class _Names:
    def names(self, players: Iterable[str]) -> dict[str, str]:
        return {player: "Ben" if player == _RIVAL_ID else NAME for player in players}


class _OfflinePresenter(Presenter):
    """No example has a link seat or a rematch, so it needs only names."""

    def _rematch(self, match_id: str) -> None:
        return None


_PRESENTER = _OfflinePresenter(*cast(Any, (_Names(), None, None)))


def _ledger(game: AnyGame) -> Json:
    terms = agree(game, [SeatPlan("open"), SeatPlan("open")], PLAYER_ID, seed=_SEED)
    seating.convene(pending := PendingEvents(Match(MATCH_ID, terms), _START))
    seating.cancel(pending, PLAYER_ID)
    entries = [entry_for(pending.match, index) for index in range(2)]
    leaves = [merkle.leaf_hash(canonical(entry)) for entry in entries]
    origin, proof = "hustings/3f9c1b7e5a20d468", {"hashes": [leaves[1].hex()]}
    note = Checkpoint(origin, 2, merkle.root_of(leaves)).signed(_KEY)
    first = {"origin": origin, "since": times.stamp(_START), "reason": "created"}
    return {
        "LedgerPage": {"items": entries[:1], "next": 1},
        "LedgerOrigins": {"items": [first | {"size": 0, "backup_at": None}]},
        "TreeProof": proof,
        "MatchProof": proof | {"entry": entries[0], "checkpoint": note},
    }


def _notified(game: AnyGame) -> Json:
    _until_asked(pending := _started(game))
    [turn] = of_matches.for_open_questions(pending.match)
    sent = {"id": 100 * _START, "at": times.stamp(_START)}
    asked = {"url": "https://example.org/hustings", "types": ["turn", "finished"]}
    webhook = {"id": WEBHOOK_ID, **asked, "status": "on", "failures": 0, "token_id": TOKEN_ID}
    webhook["created_at"] = sent["at"]
    tried = {"notification": sent["id"], "type": "turn", "at": sent["at"], "delivered": True}
    return {
        "NotificationList": {"items": [sent | turn.fields], "next": None, "missed": False},
        "NewWebhook": asked,
        "NewWebhookReply": webhook | {"secret": f"whsec_{'x' * 43}="},
        "Webhook": webhook,
        "WebhookList": Page([webhook]),
        "DeliveryList": Page([tried | {"status": 204, "error": None}]),
    }


def gather(app: Flask) -> Examples:
    player, web = {"id": PLAYER_ID, "name": NAME}, app.test_client()
    said = {"text": "Pledge to me, and the vice presidency is yours."}
    message = {"number": 1, "seq": 17, "at": times.stamp(_START), "seat": 0, "player": player}
    tally = {"played": 3, "won": 2, "lost": 1, "drawn": 0, "void": 0}
    record = tally | dict.fromkeys(("practice", "against_bots"), dict.fromkeys(tally, 0))
    profile: Json = player | {"record": dict.fromkeys(registry.keys(), record)}
    profile |= {"arbiter": False, "bot": False, "ratings": rating_examples.ratings()}
    token = {"name": "laptop", "scope": "play"}
    issued = {"id": TOKEN_ID, **token, "created_at": times.stamp(_START), "current": False}
    issued |= {"last_used_at": None, "app": None}
    once = {
        **sign_in_examples.gather(NAME),
        **rating_examples.gather(player, MATCH_ID, times.stamp(_START)),
        **seek_examples.gather(_PRESENTER, PLAYER_ID, MATCH_ID, _START),
        **tournament_examples.gather({PLAYER_ID: NAME, _RIVAL_ID: "Ben"}, _START),
        "NewToken": token,
        "NewTokenReply": issued | {"token": "hst_" + "x" * 43},
        "TokenList": Page([issued]),
        **_disputed(registry.newest()[0]),
        "NewMessage": said,
        "Message": message | said,
        "MessageList": Page([message | said]),
        "NewProposal": {"kind": "pause"},
        "Rematch": {"join": True},
        "NewPlayer": {"name": NAME},
        "NewPlayerReply": player | {"token": "hst_" + "x" * 43},
        "Profile": profile,
        "PlayerList": Page([profile]),
        "SuggestionList": Page([{"id": PLAYER_ID, "name": NAME}]),
        "Me": profile | {"has_password": False, "invitations": "anyone"},
        "AccountChanges": {"invitations": "past-opponents"},
        "Deletion": {},
        "BlockList": Page([{"player": player, "created_at": times.stamp(_START)}]),
        "LookList": Page([{**{k: v for k, v in message.items() if k != "seat"}, "as": "referee"}]),
        "Join": {"entropy": _ENTROPY},
        "NoFields": {},
        "SignedRequest": {},
        "KeySet": {"keys": [_KEY.jwk]},
        **_notified(registry.newest()[0]),
        **_ledger(registry.newest()[0]),
        **_analysed(registry.newest()[0]),
        "Health": {"status": "ok", "warnings": []},
        "GameList": web.get("/v1/games").get_json(),
    }
    found: Examples = defaultdict(dict, {name: {"typical": one} for name, one in once.items()})
    for game in registry.newest():
        printed = web.get(f"/v1/games/{game.key}").get_json()
        found["Game"][game.key] = printed | {part: printed[part][:2] for part in ("rules", "cards")}
        for name, example in _played(game).items():
            found[name][game.key] = example
    found["Problem"] = _problems(registry.newest()[0])
    return cast(Examples, plain(found))


def _played(game: AnyGame) -> Json:
    """`SCHEMA:OPERATION` is for one operation, where the schema's own example would mislead."""
    pending = _started(game)
    match, first = pending.match, _until_asked(pending)
    joined = pending.events[1]
    seats = [{k: v for k, v in vars(plan).items() if v} for plan in match.terms.seats]
    found: Json = {
        "NewMatch": {"game": game.key, "seats": [{"kind": "me"}, *seats[1:]]},
        "View": _PRESENTER.own_view(match, PLAYER_ID),
        "MatchList": Page(_PRESENTER.summaries([views.summary(match)], PLAYER_ID)),
        "MatchSummary": _PRESENTER.summaries([views.summary(match)], None)[0],
        "InboxList": Page(_PRESENTER.inbox(inbox.items_in(projection(match).row, PLAYER_ID))),
        "MoveRequest": {"decision": match.decisions[0].id, "move": first},
        "Confirmed:join_match": _confirmed(match, receipts.for_join(_KEY, match, joined)),
    }
    moved = _move(pending, first)
    found["Confirmed:make_move"] = _confirmed(match, receipts.for_move(_KEY, moved))
    found["EventList"] = Page(_PRESENTER.events(Look(match, 0), pending.events))
    found["Scores"] = scores.over_time(iter(pending.events))
    found["Receipt"] = receipts.for_head(_KEY, match)
    play.resign(pending, 0)
    found["Confirmed:resign_match"] = _confirmed(match, receipts.for_head(_KEY, match))
    found |= _forked(pending, moved["seq"] - 1)
    paused = _started(game)
    proposed = proposals.propose(paused, 0, "pause")
    proposals.settle(paused)
    found["Confirmed:make_proposal"] = _confirmed(paused.match, receipts.for_event(_KEY, proposed))
    for name, decide in (("leave_match", seating.leave), ("cancel_match", seating.cancel)):
        waiting = _created(game)
        decide(waiting, PLAYER_ID)
        head = receipts.for_head(_KEY, waiting.match)
        found[f"Confirmed:{name}"] = _confirmed(waiting.match, head)
    return found


def _forked(parent: PendingEvents, at: int) -> Json:
    history = fork.history_of(parent.match, iter(parent.events[:at]))
    bots = len(parent.match.seats) - 1
    plans = [SeatPlan("me", PLAYER_ID), *[SeatPlan("bot", level="search")] * bots]
    terms = fork.fork_terms(parent.match, at, history, plans, PLAYER_ID, seed=_ENTROPY)
    fork.convene(pending := PendingEvents(Match(_FORK_ID, terms), parent.at), history)
    return {
        "NewFork": {
            "at": at,
            "seats": [{"kind": "me"}, *[{"kind": "bot", "level": "search"}] * bots],
        },
        "View:create_fork": _PRESENTER.own_view(pending.match, PLAYER_ID),
    }


def _analysed(game: AnyGame) -> Json:
    _until_asked(pending := _started(game))
    view = plain(_PRESENTER.own_view(pending.match, PLAYER_ID))
    return analysis_examples.gather(view["decision"]["choices"])


def _disputed(game: AnyGame) -> Json:
    pending = _started(game, _RIVAL_ID)
    match, moved = pending.match, _move(pending, _until_asked(pending))
    receipt = receipts.for_move(_KEY, moved)
    filing = {"seq": moved["seq"], "reason": "That card should not count.", "receipts": [receipt]}
    ruling = {"verdict": "rejected", "remedy": "none", "reason": "The rules allow it."}
    check = {"finding": "agrees", "detail": f"The receipt agrees with event {moved['seq']}."}
    said: Json = {}

    def digest(**words: Any) -> str:
        hashed = words_hash({"salt": _ENTROPY, **words})
        said[hashed] = {"salt": _ENTROPY, "checks": [check], **words}
        return hashed

    def shown() -> dispute_views.DisputeView:
        outline = dispute_views.outline(match, filed["seq"])
        one = dispute_views.worded(outline, views.summary(match), said, None, arbiter=True)
        return _PRESENTER.dispute(one)

    before = Match.replayed(pending.events[:-1])
    case = case_file(Look(match, 0), before, moved, _PRESENTER.seat_names(match), [], [])
    if case.view:
        _PRESENTER.view(case.view, None)
    words = digest(reason=filing["reason"], receipts=[receipt])
    filed = disputes.file(pending, PLAYER_ID, moved["seq"], words)
    found: Json = {"CaseFile": case, "NewDispute": filing, "NewRuling": ruling, "Dispute": shown()}
    answer = {"reason": "The card was played in turn."}
    disputes.reply(pending, _RIVAL_ID, filed["seq"], digest(**answer))
    found |= {"NewDisputeReply": answer, "Dispute:reply_to_dispute": shown()}
    words = digest(reason=ruling["reason"])
    disputes.rule(pending, PLAYER_ID[::-1], filed["seq"], "rejected", "none", None, words)
    return found | {"DisputeList": Page([found["Dispute"]]), "Dispute:rule_on_dispute": shown()}


def _created(game: AnyGame, *rivals: str) -> PendingEvents:
    variant = game.variants[0]
    plans = [
        *(SeatPlan("invite", player) for player in (PLAYER_ID, *rivals)),
        *[SeatPlan("bot", level="random")] * (variant.seats - 1 - len(rivals)),
    ]
    terms = agree(game, plans, PLAYER_ID, options=dict(variant.options), seed=_SEED, first_seat=0)
    pending = PendingEvents(Match(MATCH_ID, terms), _START)
    seating.convene(pending)
    return pending


def _started(game: AnyGame, *rivals: str) -> PendingEvents:
    pending = _created(game, *rivals)
    for seat, player in enumerate((PLAYER_ID, *rivals)):
        seating.join(pending, player, seat, _ENTROPY)
    seating.start_if_full(pending)
    return pending


def _until_asked(pending: PendingEvents) -> Move:
    """Plays the bots until seat 0 has a decision, and gives its first choice."""
    match = pending.match
    while 0 not in match.decisions:
        play.default_move(pending, "bot", next(iter(match.decisions.values())))
    return match.game.choices(match.state, match.decisions[0].ask).moves[0]


def _move(pending: PendingEvents, move: Move) -> Event:
    pending.at += _MOVE_MS
    return play.move(pending, "player", 0, move)


def _problems(game: AnyGame) -> Json:
    pending = _started(game)
    match, first = pending.match, _until_asked(pending)
    answered = match.decisions[0].id
    _move(pending, first)

    def refused(code: Code, decision: str | None, detail: str = "", **more: Any) -> Problem:
        receipt = receipts.for_refusal(_KEY, match, 0, decision, plain(first), code, pending.at)
        return Problem(code, detail or MEANING[code], **more, seq=match.seq, receipt=receipt)

    found = [Problem(code, meaning) for code, meaning in MEANING.items()]
    found += [too_large(), no_such_match(), invalid("colour", "Unknown field.")]
    found += [refused("decision-closed", answered, why="timed-out"), refused("offer-closed", None)]
    refusal = _repeat_until_refused(pending, first)
    found += [refused("illegal-move", match.decisions[0].id, refusal.detail, rule=refusal.rule)]
    return {each.code: orjson.loads(problems.respond(each).get_data()) for each in found}


def _repeat_until_refused(pending: PendingEvents, move: Move) -> Refusal:
    for _ in range(_MOST_MOVES):
        _until_asked(pending)
        try:
            _move(pending, move)
        except Refusal as refusal:
            return refusal
    raise ValueError(f"{move} is never refused, so it makes no example of an illegal move.")


def _confirmed(match: Match, receipt: Json) -> Confirmed:
    return _PRESENTER.confirmed(match, PLAYER_ID, receipt)
