"""Plays many matches at once, and loses no move to a bad network: bot.py [URL [MATCHES]]

It needs only Python. Set HUSTINGS_TOKEN to play as an existing player. Receipts go to standard
output, one a line, for `hustings verify --receipt`.
"""

import json
import os
import random
import secrets
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import Request, urlopen

defaults = ["http://127.0.0.1:8000", "3"]
url, count = sys.argv[1:] + defaults[len(sys.argv) - 1 :]
headers, printing = {}, threading.Lock()


def choose(view):
    """Your cleverness goes here."""
    return random.choice(view["decision"]["choices"])["move"]


def call(path, body=None):
    """Sends the same request until it is answered. The key makes that safe for every POST."""
    data = None if body is None else json.dumps(body).encode()
    key = {} if body is None else {"Idempotency-Key": secrets.token_hex(16)}
    for failures in range(60):
        try:
            with urlopen(Request(f"{url}/v1{path}", data, headers | key), timeout=10) as reply:
                return json.load(reply)
        except HTTPError as error:
            if "Retry-After" not in error.headers and error.code < 500:
                return json.load(error)
            time.sleep(int(error.headers.get("Retry-After", 1)))
        except (OSError, HTTPException):
            time.sleep(min(1, 0.02 * 2**failures))
    sys.exit(f"No answer from {url}.")


def keep(reply):
    if "receipt" not in reply:
        sys.exit(reply["detail"])
    with printing:
        print(json.dumps(reply["receipt"]), flush=True)
    return reply.get("view")


def play(game):
    seats = [{"kind": "invite", "player": me["id"]}, {"kind": "bot"}]
    view = call("/matches", {"game": game, "seats": seats, "clock": {"move_seconds": 30}})
    if "id" not in view:
        sys.exit(view["detail"])
    match = f"/matches/{view['id']}"
    # Entropy that is added after the commitment keeps the server from choosing the deal.
    view = keep(call(f"{match}/join", {"entropy": secrets.token_hex(32)}))
    while view["status"] == "playing":
        if view["decision"]:
            answer = {"decision": view["decision"]["id"], "move": choose(view)}
            # One request is a whole turn: its reply comes when there is something to answer.
            view = keep(call(f"{match}/moves?wait=5", answer)) or call(match)
        else:
            view = call(f"{match}?until=turn&after={view['seq']}&wait=5")
    won = view["result"] and view["you"] in view["result"]["winners"]
    print(f"{view['id']} {game}: {'won' if won else 'did not win'}", file=sys.stderr)


token = os.environ.get("HUSTINGS_TOKEN")
while not token:
    signed_up = call("/players", {"name": f"Bot {secrets.token_hex(4)}"})
    # If the reply to a sign-up is lost, so is its token: take another name.
    if signed_up.get("code") not in (None, "name-taken"):
        sys.exit(signed_up["detail"])
    token = signed_up.get("token")
headers["Authorization"] = f"Bearer {token}"
me = call("/me")
if "id" not in me:
    sys.exit(me["detail"])
games = [game["id"] for game in call("/games")["items"]]
with ThreadPoolExecutor(int(count)) as pool:
    list(pool.map(play, (games[number % len(games)] for number in range(int(count)))))
