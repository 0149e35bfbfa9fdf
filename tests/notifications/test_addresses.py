"""The rule for webhooks' addresses. It is a pure function, and nothing here connects."""

from ipaddress import ip_address, ip_network

import pytest

from workers.webhooks.addresses import fault_of, may_call

OWN = [ip_network("10.1.0.0/16")]
NOT_PUBLIC = (
    *("0.0.0.0", "10.0.0.1", "100.64.0.1", "127.0.0.1", "169.254.1.1", "172.16.0.1", "192.0.0.8"),
    *("192.0.2.1", "192.168.1.1", "198.18.0.1", "224.0.0.1", "240.0.0.1", "255.255.255.255"),
    *("::", "::1", "::a00:1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "2001::1", "2001:db8::1"),
    *("2002:a00:1::", "fc00::1", "fe80::1", "fec0::1", "ff0e::1"),
)


@pytest.mark.parametrize("text", NOT_PUBLIC)
def test_an_address_that_is_not_public_is_refused(text):
    assert not may_call(ip_address(text), "https", OWN)
    assert fault_of(f"https://[{text}]/" if ":" in text else f"https://{text}/", OWN)


@pytest.mark.parametrize("text", ["93.184.215.14", "2606:2800:21f::1", "::ffff:93.184.215.14"])
def test_a_public_address_needs_https(text):
    assert may_call(ip_address(text), "https", [])
    assert not may_call(ip_address(text), "http", OWN)


@pytest.mark.parametrize("text", ["10.1.2.3", "::ffff:10.1.2.3"])
def test_the_operators_networks_take_http_too(text):
    assert may_call(ip_address(text), "http", OWN)


@pytest.mark.parametrize(
    "url",
    [
        *("example.org", "ftp://example.org/", "https://", "https://[::1", "http://example.org/"),
        *("https://a:b@example.org/", "https://example.org/a b", "https://example.org/\r\nX: y"),
        *("https://example.org:99999/", "https://\ud800/", "https://example.org/\0"),
        *("https://localhost/", "https://a.LOCALHOST./", "https://127.1/", "https://0x7f000001/"),
    ],
)
def test_a_url_that_can_never_be_called_is_refused(url):
    assert fault_of(url, [])


def test_a_name_is_left_until_its_delivery():
    assert fault_of("https://example.org:8443/hook?a=1", []) is None
    assert fault_of("http://bot.internal/hook", OWN) is None
