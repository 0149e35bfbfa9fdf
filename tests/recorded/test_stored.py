"""A backup in each released store format opens whole."""

from events.operations import restore
from tests.exports import verified
from tests.recorded.record import FOLDER
from tests.service.client import Client, at

# Ada's, in that backup and nowhere else.
TOKEN = "hst_QwPCNWuVfYvHrb4AVklBL2LIa2FYNMsLQlpdRrP_tbc"


def test_store_format_1(limited, tmp_path):
    # With a folder of its own, since a restore adds signing keys.
    api = limited(data=tmp_path)
    hustings = api.hustings
    file = FOLDER / "store-1.backup"
    assert restore.examine(file) == 3
    assert (
        restore.restore(hustings.store, hustings.settings.data / "keys", file, lambda _: None) == 2
    )
    hustings.projector.catch_up()
    ada = Client(api.send, token=TOKEN)
    me = ada.get("/v1/me").ok()
    assert ada.items("/v1/players", name="ADA")[0]["id"] == me["id"]
    assert me["record"]["campaign-secrets"]["won"] == 1
    waiting, playing, finished = (ada.view(each) for each in ada.matches(creator=me["id"]))
    assert ada.items(at(finished, "messages"))[0]["text"] == "Good game."
    [dispute] = ada.items(at(finished, "disputes"))
    assert (dispute["reason"], dispute["ruling"]["reason"]) == ("Too quick.", "It was fair.")
    receipts, keys = [dispute["receipts"][0]["receipt"]], ada.get("/v1/keys").ok()["keys"]
    assert verified(ada.get(at(finished, "export")).body, receipts, keys).sound
    assert ada.move(playing)["seq"] == playing["seq"] + 1
    assert api.sign_up().join(waiting, code=waiting["seats"][1]["code"])["view"]["you"] == 1
