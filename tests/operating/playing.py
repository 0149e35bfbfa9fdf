"""Play that shows a deployment to be working."""

from tests.running import wait_until
from tests.service.client import Client, play


def patient(client):
    """Returns a client that sends a request again after a 503, as the guide says."""

    def send(*request):
        return wait_until(lambda: (reply := client.send(*request))[0] != 503 and reply)

    return Client(send, client.id, client.name, client.token)


def play_and_resign(view, player, events=12):
    """Plays on against a bot for so many events, and resigns. Returns the last view."""
    last = view["seq"] + events
    view = play(view, player, None, until=lambda view: view["seq"] >= last and view["decision"])
    if view["status"] == "playing":
        view = player.act(view, "resign").ok(201)["view"]
    assert view["status"] == "finished"
    return view
