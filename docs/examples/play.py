"""Plays a match against bots, knowing no rules: play.py [URL [GAME [SEATS [OPTIONS]]]]"""

import json
import random
import sys
from urllib.error import HTTPError
from urllib.request import Request, urlopen

defaults = ["http://127.0.0.1:8000", "campaign-secrets", "4", "{}"]
url, game, seats, options = sys.argv[1:] + defaults[len(sys.argv) - 1 :]
headers = {}


def call(path, body=None):
    data = None if body is None else json.dumps(body).encode()
    try:
        return json.load(urlopen(Request(f"{url}/v1{path}", data, headers)))
    except HTTPError as error:
        problem = json.load(error)
        # Play can overtake a decision, as when a rival's defence was enough.
        return problem if problem["code"] == "decision-closed" else sys.exit(problem["detail"])
    except OSError as error:
        sys.exit(f"No answer from {url}: {error}")


me = call("/players", {"name": f"Guest {random.randrange(10**6)}"})
headers["Authorization"] = f"Bearer {me['token']}"
table = [{"kind": "me"}] + [{"kind": "bot"}] * (int(seats) - 1)
view = call("/matches", {"game": game, "seats": table, "options": json.loads(options)})
match, told = f"/matches/{view['id']}", 0

while view["status"] == "playing" or told < view["seq"]:
    for event in call(f"{match}/events?after={told}&as=0")["items"]:
        print(event["text"], flush=True)
        told = event["seq"]
    if decision := view["decision"]:
        move = random.choice(decision["choices"])["move"]
        reply = call(f"{match}/moves?wait=30", {"decision": decision["id"], "move": move})
        view = reply.get("view") or call(match)
    elif view["status"] == "playing":
        view = call(f"{match}?until=turn&after={view['seq']}&wait=30")
