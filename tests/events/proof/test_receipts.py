import base64
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
import rfc8785
from nacl.exceptions import BadSignatureError
from nacl.signing import VerifyKey

from events.proof import receipts
from events.proof.keyring import Key, Keyring
from tests.matches import answer, in_memory


def decoded(text):
    return base64.urlsafe_b64decode(text + "==")


def verify(receipt, jwks):
    [jwk] = [jwk for jwk in jwks if jwk["kid"] == receipt["key_id"]]
    signed = {name: value for name, value in receipt.items() if name != "signature"}
    VerifyKey(decoded(jwk["x"])).verify(rfc8785.dumps(signed), decoded(receipt["signature"]))


def test_a_key_has_the_public_half_and_thumbprint_of_rfc_8037s_example():
    key = Key(decoded("nWGxne_9WmC6hEr0kuwsxERJxWl7MmkZcDusAxyuf2A"))
    assert key.jwk["x"] == "11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo"
    assert key.id == "kPrK_qmxVWaYVA9wwBF6Iuo3vVzz7TxHCTwXBygrS4k"
    assert "d" not in key.jwk


def test_processes_that_start_together_agree_on_one_private_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        ids = set(pool.map(lambda _: Keyring(tmp_path / "keys").current.id, range(8)))
    [file] = (tmp_path / "keys").iterdir()
    assert len(ids) == 1
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_the_newest_key_signs_and_a_retired_one_still_verifies(tmp_path):
    old = receipts.for_head(Keyring(tmp_path).current, in_memory().match)
    for number in (9, 10):
        (tmp_path / f"{number}.key").write_text(f"{number:064x}\n")
    rotated = Keyring(tmp_path)
    assert rotated.current.id == Key((10).to_bytes(32)).id != old["key_id"]
    verify(old, rotated.public())


@pytest.mark.parametrize(
    ("kind", "more"),
    [
        ("head", set()),
        ("join", {"seat", "commitment", "entropy"}),
        ("move", {"seat", "decision", "move"}),
        ("refusal", {"seat", "decision", "move", "code", "received_at"}),
    ],
)
def test_a_receipt_names_its_event_and_signs_every_field(keyring, kind, more):
    pending, key = in_memory(), keyring.current
    answer(pending)
    match, joined, moved = pending.match, pending.events[1], pending.events[-1]
    receipt, event = {
        "head": (receipts.for_head(key, match), moved),
        "join": (receipts.for_join(key, match, joined), joined),
        "move": (receipts.for_move(key, moved), moved),
        "refusal": (
            receipts.for_refusal(key, match, 0, "d1-0", {"é": 1}, "illegal-move", 0),
            moved,
        ),
    }[kind]
    place = {"match", "seq", "hash", "at"}

    verify(receipt, keyring.public())

    assert receipt.keys() == {"kind", "key_id", "signature"} | place | more
    assert [receipt[name] for name in place] == [event[name] for name in place]
    for name in receipt.keys() - {"key_id", "signature"}:
        with pytest.raises(BadSignatureError):
            verify(receipt | {name: "edited"}, keyring.public())
