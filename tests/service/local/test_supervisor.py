import os
import signal
import sys

from structlog.testing import capture_logs

from service.local import supervisor
from service.local.processes import Program
from service.local.supervisor import Child, Supervisor
from tests.running import wait_until

# Notes its start and its SIGTERM in a file. It lingers, to show whether the next stage waits.
PART = """
import signal, sys, time
name, diary, linger = sys.argv[1:]
def note(what):
    with open(diary, "a") as file:
        file.write(f"{what} {name}\\n")
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
note("started")
signal.sigwait([signal.SIGTERM])
time.sleep(float(linger))
note("stopped")
"""


def child(name, *command):
    return Child(name, lambda: Program(command, os.environ))


def test_stages_stop_in_order_and_one_that_will_not_is_killed(tmp_path, monkeypatch):
    monkeypatch.setattr(supervisor, "GRACE", 1.0)
    diary = tmp_path / "diary"
    diary.touch()
    lingering = {"first": "0.1", "stuck": "60", "last": "0"}
    stages = [
        [child(name, sys.executable, "-c", PART, name, str(diary), linger)]
        for name, linger in lingering.items()
    ]

    def stop_once_started():
        wait_until(lambda: diary.read_text().count("started") == 3)
        signal.raise_signal(signal.SIGTERM)
        return True

    Supervisor(stages).run(stop_once_started)
    assert diary.read_text().splitlines()[3:] == ["stopped first", "stopped last"]


def test_a_part_that_keeps_dying_is_started_less_and_less_often():
    broken = child("broken", "/bin/sh", "-c", "exit 3")
    with capture_logs() as lines:
        wait_until(lambda: broken.keep_running() or len(lines) == 3)
    broken.kill()
    assert [(line["status"], line["restart_in"]) for line in lines] == [(3, 0), (3, 0.25), (3, 0.5)]
