from tests.service.client import at, delegate_of


def test_a_delegate_plays_talks_and_reads(ada, ben):
    app = delegate_of(ada)
    match = app.start(ben, first_seat=0)
    assert match == ada.view(match)
    app.move(match)
    app.act(match, "messages", text="Hello.").ok(201)
    assert app.view(app.create("me", "link"))["seats"][1]["code"]


def test_a_delegate_cannot_list_make_or_revoke_tokens(ada):
    app = delegate_of(ada)
    app.get("/v1/me/tokens").problem(403, "forbidden")
    app.post("/v1/me/tokens", scope="delegate").problem(403, "forbidden")
    for token in ada.items("/v1/me/tokens"):
        app.request("DELETE", f"/v1/me/tokens/{token['id']}").problem(403, "forbidden")
    assert len(ada.items("/v1/me/tokens")) == 2


def test_an_arbiters_delegate_is_no_arbiter(hustings, ada, ben, arbiter):
    app, match = delegate_of(arbiter), ada.start(ben)
    dispute = ada.act(match, "disputes", seq=4, reason="Too lucky.").ok(201)
    hustings.projector.catch_up()
    path = f"/v1/disputes/{dispute['id']}"

    assert [each.get("/v1/me").ok()["arbiter"] for each in (arbiter, app)] == [True, False]
    assert [each.get(path).ok()["reason"] for each in (arbiter, app)] == ["Too lucky.", None]
    assert [len(each.items("/v1/disputes")) for each in (arbiter, app)] == [1, 0]
    for part in ("", "events", "audit/4"):
        arbiter.get(at(match, part), as_="referee").ok()
        app.get(at(match, part), as_="referee").problem(403, "forbidden")
    app.get(at(match, "stream"), as_="referee").problem(403, "forbidden")
    app.post(f"{path}/ruling", verdict="rejected", reason="So.").problem(403, "forbidden")
