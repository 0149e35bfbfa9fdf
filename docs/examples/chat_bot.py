"""A chat bot for any number of players, on one webhook address: chat_bot.py SERVER PORT [URL]

Standard input and output stand for the chat. Type `NAME: link`, and do as it says. URL is where the
server reaches PORT. What it must remember is in chat_bot.sqlite3, which holds players' tokens.
"""

import json
import os
import sqlite3
import sys
import threading
import time
from http.client import HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

from standardwebhooks import Webhook, WebhookVerificationError

server, port, own_url = [*sys.argv[1:], f"http://127.0.0.1:{sys.argv[2]}"][:3]
APP = {"client_id": "https://chat.example.org"}
os.umask(0o077)
db, lock = sqlite3.connect("chat_bot.sqlite3", check_same_thread=False), threading.Lock()
db.execute("CREATE TABLE IF NOT EXISTS users (name PRIMARY KEY, player UNIQUE, token, secret)")
db.execute("CREATE TABLE IF NOT EXISTS menus (name, path, choices, UNIQUE (name, path, choices))")


def sql(statement, *values):
    with lock, db:
        return db.execute(statement, values).fetchone()


def say(name, text):
    with lock:
        print(f"@{name} {text}", flush=True)


def call(path, token=None, body=None, form=None):
    """Returns the reply or the problem. It tries again for as long as the server is away."""
    data = urlencode(form).encode() if form else body and json.dumps(body).encode()
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    while True:
        try:
            return json.load(urlopen(Request(server + path, data, headers), timeout=10))
        except HTTPError as error:
            if error.code < 500 and "Retry-After" not in error.headers:
                return json.load(error)
        except (OSError, HTTPException):
            pass
        time.sleep(1)


def link(name):
    """The device grant. The player approves in a browser, so the bot never sees a password."""
    grant = call("/v1/oauth/device", form=APP | {"scope": "delegate"})
    say(name, f"Open {grant['verification_uri']} and enter {grant['user_code']}")
    asking = APP | {"grant_type": "urn:ietf:params:oauth:grant-type:device_code"}
    got = {"error": "authorization_pending"}
    while got.get("error") in ("authorization_pending", "slow_down"):
        time.sleep(grant["interval"])
        got = call("/v1/oauth/token", form=asking | {"device_code": grant["device_code"]})
    if not (token := got.get("access_token")):
        return "That was refused, or took too long."
    me, hook = call("/v1/me", token), call("/v1/me/webhooks", token, {"url": own_url})
    if "secret" not in hook:
        return hook["detail"]
    sql("REPLACE INTO users VALUES (?, ?, ?, ?)", name, me["id"], token, hook["secret"])
    return f"You are linked as {me['name']}."


def tell(name, token, news):
    """Passes a notification on, with a numbered menu if it asks for something."""
    path, choices = f"/v1/matches/{news['match']}", []
    if news["match"] and news["type"] in ("invitation", "rematch", "pairing"):
        path, choices = f"{path}/join", [("Join", {"entropy": os.urandom(32).hex()})]
    elif news["type"] == "turn" and (turn := call(path, token).get("decision")):
        moves = [(a["label"], {"decision": turn["id"], "move": a["move"]}) for a in turn["choices"]]
        path, choices = f"{path}/moves", moves
    if not choices:
        return say(name, news["text"])
    # A delivery can come twice. The same turn then gets the same menu.
    adding = "INSERT INTO menus VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET name = name"
    [menu] = sql(f"{adding} RETURNING rowid", name, path, json.dumps(choices))
    listed = " ".join(f"({number}) {label}" for number, (label, _) in enumerate(choices, 1))
    return say(name, f"{news['text']} Say `pick {menu} NUMBER`: {listed}")


def obey(name, *words):
    if words == ("link",):
        return link(name)
    if len(words) == 3 and words[0] == "pick" and words[2].isdecimal():
        finding = "SELECT token, path, choices FROM menus JOIN users USING (name) WHERE name = ?"
        if found := sql(f"{finding} AND menus.rowid = ?", name, words[1]):
            for label, body in json.loads(found[2])[int(words[2]) - 1 :][:1]:
                return f"Menu {words[1]}: {call(found[1], found[0], body).get('detail', label)}"
    return "Say `link`, or `pick MENU NUMBER`."


class Deliveries(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(min(int(self.headers["Content-Length"]), 100_000))
        try:
            finding = "SELECT name, token, secret FROM users WHERE player = ?"
            name, token, secret = sql(finding, json.loads(body)["player"]["id"])
            news = Webhook(secret).verify(body, dict(self.headers))
        except (WebhookVerificationError, ValueError, LookupError, TypeError):
            return self.send_error(401)
        # Told before it is answered: if the bot dies in between, the delivery comes again.
        tell(name, token, news)
        self.send_response(204)
        return self.end_headers()


ThreadingHTTPServer.request_queue_size = 128
listener = ThreadingHTTPServer(("127.0.0.1", int(port)), Deliveries)
threading.Thread(target=listener.serve_forever, daemon=True).start()
for line in sys.stdin:
    name, _, text = line.partition(":")
    threading.Thread(target=lambda n=name, t=text: say(n, obey(n, *t.split()))).start()
