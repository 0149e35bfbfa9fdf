"""Redis servers on loopback, as an operator would run them."""

import os
import random
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import redis

from service.local import redis_program
from tests.running import wait_until

FAKETIME = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)


def free_port():
    """Returns a port that stays free: the system does not hand it out, and nor does this again."""
    while True:
        with suppress(OSError), socket.create_server(("127.0.0.1", next(_PORTS))) as door:
            return door.getsockname()[1]


def _own_ports():
    """Returns ports that no other process of this test run will try, in a random order."""
    number = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    ports = range(15_000 + number, 30_000, int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1")))
    return iter(random.SystemRandom().sample(ports, len(ports)))


_PORTS = _own_ports()


def answers(client):
    with suppress(redis.RedisError):
        return client.ping()


def self_signed(folder):
    """Returns the files of a key and its certificate, for 127.0.0.1."""
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=redis"
    command += " -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*command.split(), "-keyout", key, "-out", certificate], check=True)
    return key, certificate


@contextmanager
def redis_with(folder, **options):
    folder.mkdir(exist_ok=True)
    options = {"bind": "127.0.0.1", "appendonly": "yes", "save": "", "logfile": "log", **options}
    words = [
        word
        for name, value in options.items()
        for word in (f"--{name.replace('_', '-')}", str(value))
    ]
    # It inherits that SIGXFSZ is ignored, so a limit on file size fails its writes and no more.
    command = [redis_program.find(), *words]
    with subprocess.Popen(command, cwd=folder, restore_signals=False) as server:
        try:
            yield server
        finally:
            server.kill()


@contextmanager
def cluster(folder):
    """Three nodes with a password. Gives the URL of one, and a client of each."""
    with ExitStack() as stack:
        nodes, ports = [], [(free_port(), free_port()) for _ in range(3)]
        for number, (port, bus) in enumerate(ports):
            options = {"cluster_enabled": "yes", "cluster_port": bus, "requirepass": "sesame"}
            stack.enter_context(redis_with(folder / f"node{number}", port=port, **options))
            nodes.append(node := redis.Redis("127.0.0.1", port, password="sesame", protocol=2))
            wait_until(lambda node=node: answers(node))
            slots = 16384 * number // 3, 16384 * (number + 1) // 3 - 1
            node.execute_command("CLUSTER", "ADDSLOTSRANGE", *slots)
            node.execute_command("CLUSTER", "SET-CONFIG-EPOCH", number + 1)
            node.execute_command("CLUSTER", "MEET", "127.0.0.1", *ports[0])
        wait_until(lambda: all(b"state:ok" in n.execute_command("CLUSTER", "INFO") for n in nodes))
        yield f"redis://:sesame@127.0.0.1:{ports[0][0]}", nodes


def move_slot(nodes, key, meanwhile):
    """Moves the slot of a key to the next node, as `redis-cli --cluster reshard` does."""
    slot = nodes[0].execute_command("CLUSTER", "KEYSLOT", key)
    [source] = [node for node in nodes if node.execute_command("CLUSTER", "COUNTKEYSINSLOT", slot)]
    target = nodes[(nodes.index(source) + 1) % len(nodes)]
    old, new = (node.execute_command("CLUSTER", "MYID") for node in (source, target))
    target.execute_command("CLUSTER", "SETSLOT", slot, "IMPORTING", old)
    source.execute_command("CLUSTER", "SETSLOT", slot, "MIGRATING", new)
    while keys := source.execute_command("CLUSTER", "GETKEYSINSLOT", slot, 2):
        port = target.connection_pool.connection_kwargs["port"]
        source.migrate("127.0.0.1", port, keys, 0, 5000, auth="sesame")
        meanwhile()
    for node in (target, source, *nodes):
        node.execute_command("CLUSTER", "SETSLOT", slot, "NODE", new)
    assert target.exists(key)
