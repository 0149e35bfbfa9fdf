"""Checks a Redis URL's options, which redis-py would pass on unread."""

import difflib
from urllib.parse import parse_qsl

from events.store.primary import SENTINEL_SCHEMES

_ANY = """db username password client_name lib_name lib_version protocol health_check_interval
    socket_timeout socket_connect_timeout socket_read_size retry_on_timeout max_connections
    timeout"""
_TCP = "host port socket_keepalive"
_TLS = """ssl_ca_certs ssl_ca_data ssl_ca_path ssl_cert_reqs ssl_certfile ssl_keyfile ssl_password
    ssl_check_hostname ssl_ciphers ssl_min_version ssl_include_verify_flags
    ssl_exclude_verify_flags ssl_validate_ocsp ssl_validate_ocsp_stapled ssl_ocsp_expected_cert"""
_SENTINEL = "sentinel_username sentinel_password"
# These change the shape of every reply.
_FORBIDDEN = ("decode_responses", "encoding", "encoding_errors", "legacy_responses")


def option_fault(url: str) -> str | None:
    """Returns what is wrong with a URL's options, as the end of a sentence, or None."""
    query, allowed = url.partition("?")[2], _allowed(url)
    for name, value in parse_qsl(query, keep_blank_values=True):
        if name == "protocol" and value != "2":
            return "sets `protocol`, which must be 2. Remove it"
        if name in _FORBIDDEN:
            return f"sets `{name}`, which Hustings cannot work with. Remove it"
        if name in allowed:
            continue
        # What looks like an option may be the rest of a password, which must not be shown.
        if "@" in query or not name.isidentifier():
            return "has an unknown option. In a password, write ? as %3F"
        if name in _TLS.split():
            return f"has the option `{name}`, which needs rediss://"
        like = difflib.get_close_matches(name, allowed, 1)
        return f"has the unknown option `{name}`. " + (
            f"The nearest is `{like[0]}`" if like else "Remove it"
        )
    return None


def _allowed(url: str) -> list[str]:
    groups = [_ANY, "path" if url.startswith("unix") else _TCP]
    groups += [_TLS] * url.startswith("rediss") + [_SENTINEL] * url.startswith(SENTINEL_SCHEMES)
    return " ".join(groups).split()
