import pytest
from redis.connection import parse_url

from events.store import Store, StoreError
from events.store.connections import address
from events.store.primary import node_url, primary_of
from tests.redises import free_port


def test_a_sentinel_url_has_addresses_a_name_and_two_sets_of_credentials():
    url = "redis+sentinel://ada:p%40ss@one:1,[::1]:2,three/my%20name/4?sentinel_password=b%26c"
    options = parse_url(node_url(url))
    assert (options["username"], options["password"], options["db"]) == ("ada", "p@ss", 4)
    assert "sentinel_password" not in options

    asked = [each.get_connection_kwargs() for each in primary_of(url, {})._sentinels.sentinels]
    assert [(each["host"], each["port"]) for each in asked] == [
        ("one", 1),
        ("::1", 2),
        ("three", 26379),
    ]
    assert {each["password"] for each in asked} == {"b&c"}
    assert address(url) == "redis+sentinel://one:1,[::1]:2,three/my%20name/4"


@pytest.mark.parametrize("rest", [":1", ":1/", ":port/name", ":1,/name", ":1/name/db"])
def test_a_malformed_sentinel_url_is_refused(rest):
    with pytest.raises(StoreError, match="redis\\+sentinel://HOST"):
        Store(f"redis+sentinel://127.0.0.1{rest}").check()


def test_sentinels_that_do_not_answer_are_named_without_the_passwords():
    place = f"127.0.0.1:{free_port()}/name"
    with pytest.raises(StoreError, match="No Sentinel names a working primary") as refused:
        Store(f"redis+sentinel://:sesame@{place}?sentinel_password=sesame").check()
    assert place in str(refused.value)
    assert "sesame" not in str(refused.value)
