"""Tools that know only the spec."""

import importlib
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from games import registry
from games.shapes import moves_of
from tests.manual import DOCS, NODE_TOOLS, needs_node_tools
from tests.running import ONE_OF_EACH, Running
from tests.service.client import over_the_wire

SPEC = DOCS.parent / "openapi.yaml"
BIN = Path(sys.executable).parent

pytestmark = pytest.mark.thorough


def run(*command, cwd):
    env = {**os.environ, "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}", "no_proxy": "*"}
    done = subprocess.run([*map(str, command)], cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-8000:] + done.stderr[-2000:]
    return done.stdout + done.stderr


@pytest.mark.parametrize(
    ("phases", "examples"), [("examples,coverage,fuzzing", 8), ("stateful", 80)]
)
def test_schemathesis_finds_no_fault_and_no_mismatch(tmp_path, phases, examples):
    # A stream never ends, and a revoked token or a deletion would end the run. Each has its tests.
    # A generated webhook would have the service call an address that is not the test's.
    left_out = "^(stream_match|stream_inbox|revoke_token|delete_me|create_webhook)$"
    checks = "not_a_server_error,status_code_conformance,content_type_conformance"
    checks += ",response_headers_conformance,response_schema_conformance,negative_data_rejection"
    with Running(tmp_path, ONE_OF_EACH | {"HUSTINGS_RATE_LIMITS": "off"}) as service:
        ada, fixed = over_the_wire(service.url).sign_up(), {"wait": 0}
        if phases != "stateful":  # which finds its own
            match = ada.start(ada.sign_up())
            dispute = ada.act(match, "disputes", seq=1, reason="Why?").ok(201)
            fixed |= {"match_id": match["id"], "dispute_id": dispute["id"], "player_id": ada.id}
        settings = "".join(f"{name} = {value!r}\n" for name, value in fixed.items())
        (tmp_path / "schemathesis.toml").write_text(f"[parameters]\n{settings}")
        said = run(
            *("st", "run", SPEC, "--url", service.url, "-H", f"Authorization: Bearer {ada.token}"),
            *("--phases", phases, "--checks", checks, "--exclude-operation-id-regex", left_out),
            *("--max-examples", examples, "--seed", 1, "--generation-database", "none"),
            *("--suppress-health-check", "all", "--no-color"),
            cwd=tmp_path,
        )
        assert all(f"✅ {phase.title()}" in said for phase in phases.split(","))
        assert "Traceback" not in service.log


@needs_node_tools
def test_the_typescript_types_compile_in_the_example(tmp_path):
    shutil.copy(DOCS / "examples" / "typed.ts", tmp_path)
    run(NODE_TOOLS / "openapi-typescript", SPEC, "-o", "hustings.d.ts", cwd=tmp_path)
    flags = ("--strict", "--noEmit", "--target", "es2022", "--module", "nodenext")
    assert run(NODE_TOOLS / "tsc", *flags, "typed.ts", cwd=tmp_path) == ""


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    """Imports a module of the client that openapi-python-client makes."""
    folder = tmp_path_factory.mktemp("generated")
    (folder / "config.yaml").write_text("post_hooks: []\n")
    command = ("openapi-python-client", "generate", "--path", SPEC, "--config", "config.yaml")
    run(*command, "--meta", "none", "--output-path", "generated", "--fail-on-warning", cwd=folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield lambda name: importlib.import_module(f"generated.{name}")


@pytest.mark.parametrize("game", registry.newest(), ids=registry.keys())
def test_a_generated_client_sends_every_type_of_move(service, generated, game):
    models, rng, sent = generated("models"), random.Random(1), set()
    prefix, wire = game.key.title().replace("-", ""), over_the_wire(service.url)
    players = [wire.sign_up() for _ in range(max(variant.seats for variant in game.variants))]
    connect = generated("client").AuthenticatedClient
    clients = [connect(service.url, p.token, httpx_args={"trust_env": False}) for p in players]

    def call(operation, seat, *path, **body):
        reply = generated(f"api.{operation}").sync_detailed(*path, client=clients[seat], **body)
        assert reply.status_code < 300, reply.content
        return reply.parsed

    def play(variant):
        seats = [{"kind": "invite", "player": player.id} for player in players[: variant.seats]]
        terms = {"game": game.key, "seats": seats, "options": dict(variant.options)}
        terms["seed"] = f"{rng.getrandbits(256):064x}"
        body = getattr(models, f"{prefix}NewMatch").from_dict(terms)
        match = call("matches.create_match", 0, body=body).id
        for seat in range(variant.seats):
            view = call("seats.join_match", seat, match, body=models.Join()).view
        while view.status == "playing":
            if not (view.decision or any(c.move.type_ not in sent for c in view.anytime)):
                view = call("matches.get_view", view.waiting_for[0].seat, match)
            assert isinstance(view, getattr(models, f"{prefix}View"))
            listed = (
                [(view.decision.id, c.move) for c in view.decision.choices] if view.decision else []
            )
            unsent = [*listed, *((None, choice.move) for choice in view.anytime)]
            unsent = [each for each in unsent if each[1].type_ not in sent]
            eager = [each for each in listed if each[1].type_ != "pass"]
            meddling = [(None, choice.move) for choice in view.anytime if rng.random() < 0.1]
            decision, move = rng.choice(unsent or meddling or eager or listed)
            typed = getattr(models, f"{type(move).__name__}Request").from_dict(move.to_dict())
            body = models.MoveRequest(move=typed, decision=decision)
            view = call("moves.make_move", view.you, match, body=body).view
            sent.add(move.type_)
        assert view.result.standings
        assert call("history.list_events", 0, match).items[-1].text

    for variant in game.variants[:4] * 3:
        if sent != set(moves_of(game)):
            play(variant)
    assert sent == set(moves_of(game))
