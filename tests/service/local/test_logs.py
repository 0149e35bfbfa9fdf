import json
import subprocess
import sys

SCRIPT = r"""
import logging, sys, threading, structlog
from service import logs
from service.settings import Settings

logs.configure(Settings(log_format=sys.argv[1]), "bots")
structlog.get_logger().info("Joined", name="a\nforged \x1b[2J")
logging.getLogger("rq.worker").info("Job OK")
logging.getLogger("rq.worker").warning("Job %s failed", 7)
token = "ses" + "ame"
try:
    int(len(token) / 0)
except ZeroDivisionError:
    structlog.get_logger().exception("Broke")
try:
    int(token)
except ValueError:
    logging.getLogger("gunicorn.error").exception("Theirs broke")
threading.Thread(target=int, args=[token]).start()
"""


def log_in(form):
    done = subprocess.run([sys.executable, "-c", SCRIPT, form], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")
    return done.stderr


def test_our_lines_and_the_libraries_share_one_json_log():
    lines = [json.loads(line) for line in log_in("json").splitlines()]
    assert [line["event"] for line in lines] == [
        "Joined",
        "Job 7 failed",
        "Broke",
        "Theirs broke",
        "A background task failed",
    ]
    assert {line["part"] for line in lines} == {"bots"}


def test_a_text_log_shows_no_raw_user_text_and_no_text_of_an_exception():
    log = log_in("text")
    assert "ZeroDivisionError" in log
    assert [text for text in ("\nforged", "\x1b", "sesame") if text in log] == []
