"""`hustings ratings` gives the service's numbers, from a ledger that it has checked."""

import json
from pathlib import Path

from tests.archive.past import finished
from tests.auditing.operator import run
from tests.ratings.serving import rated, ratings


def test_it_agrees_with_the_server_and_refuses_a_changed_ledger(server):
    ada, ben = server.ada, server.ben
    for pair in ((ada, ben), (ben, ada), (ada, ben)):
        match = finished(*pair, rated=True)
    ben.act(match, "disputes", seq=4, reason="No").ok(201)
    finished(ada, ben, visibility="private")
    rated(server.parts)
    assert server.mirror().exit_code == 0
    served = ratings(ada, [ada.id, ben.id])
    assert served[ada.id][match["game"]]["matches"] == 3
    for arguments in (["mirror"], ["mirror/ledger", "--keys", "keys.json"]):
        done = run("ratings", *arguments)
        assert (done.exit_code, json.loads(done.stdout)) == (0, served)

    def refused(*arguments):
        done = run("ratings", *arguments)
        assert (done.stdout, bool(done.stderr)) == ("", True)
        return done.exit_code

    assert refused("mirror", "--keys", server.save("other.json", {"keys": []})) == 2
    assert refused("nowhere") == 2
    entries = Path("mirror/ledger/entries.jsonl")
    entries.write_text(entries.read_text().replace('"rated":true', '"rated":false', 1))
    assert refused("mirror") == 1
    entries.unlink()
    assert refused("mirror") == 2
