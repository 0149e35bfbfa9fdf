"""How the client's own files are served."""

from pathlib import Path

import service

STYLES = "/web/styles/index.css"


def test_the_page_is_served_under_a_strict_policy(api):
    policy = api.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    api.get("/web/..%2fsettings.py").problem(404, "not-found")


def test_every_stylesheet_comes_in_one_reply_that_is_not_sent_twice(api):
    reply = api.get(STYLES)
    sheets = (Path(service.__file__).parent / "web").rglob("*.css")
    left_out = [sheet.name for sheet in sheets if sheet.read_bytes() not in reply.body]
    assert left_out == ["index.css"]
    again = api.request("GET", STYLES, headers={"If-None-Match": reply.headers["ETag"]})
    assert again.status == 304
