"""The built wheel works outside the checkout. It borrows our libraries, so nothing is fetched."""

import json
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from contextlib import ExitStack
from pathlib import Path

import pytest
import requests

from tests.running import Command, hustings, is_alive, wait_until

pytestmark = pytest.mark.thorough

ROOT = Path(__file__).parents[3]
PACKAGES = ("service", "workers", "projections", "events", "games")


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    copy = tmp_path_factory.mktemp("source")
    for name in PACKAGES:
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("setup.cfg", "pyproject.toml"):
        shutil.copy(ROOT / name, copy)
    return copy


@pytest.fixture(scope="module")
def wheel(source):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", source]
    subprocess.run(build, check=True, cwd=source.parent)
    [built] = source.glob("dist/*.whl")
    return built


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    home = tmp_path_factory.mktemp("environment")
    venv.create(home, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", home / "bin" / "python"]
    subprocess.run([*pip, "install", "--no-deps", "--no-index", wheel], check=True)
    # A folder named in a .pth file has its own .pth files ignored, so the checkout stays unseen.
    [libraries] = home.glob("lib/python*/site-packages")
    (libraries / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return [home / "bin" / "hustings"]


def test_the_wheel_holds_every_file_of_the_packages(source, wheel):
    files = [path for name in PACKAGES for path in (source / name).rglob("*") if path.is_file()]
    with zipfile.ZipFile(wheel) as archive:
        assert {str(path.relative_to(source)) for path in files} <= set(archive.namelist())


def test_it_knows_its_version(installed, wheel, tmp_path):
    said = hustings("--version", program=installed, cwd=tmp_path).stdout
    assert said == f"hustings {wheel.name.split('-')[1]}\n"


def test_the_parts_share_a_redis_that_outlives_the_one_that_started_it(installed, tmp_path):
    (tmp_path / "events.py").write_text("raise SystemExit('the current folder shadows a package')")
    few = {"HUSTINGS_WEB_WORKERS": "1", "HUSTINGS_BOT_WORKERS": "1"}
    with ExitStack() as stack:

        def start(*arguments):
            return stack.enter_context(Command(tmp_path, *arguments, env=few, program=installed))

        project = start("project")
        [redis] = wait_until(lambda: project.parts("redis"))
        work, serve = start("work"), start("serve", "--port", 0)
        url = serve.wait_for(r"Listening on (http://[\d.:]+)")[1]
        wait_until(lambda: requests.get(f"{url}/health", timeout=30).json()["status"] == "ok")

        assert project.stop() == 0
        added = json.loads(serve.run("player", "add", "ada", "--arbiter").stdout)
        assert set(added) == {"id", "name", "token"}
        assert requests.get(f"{url}/v1/players/{added['id']}", timeout=30).json()["name"] == "ada"
        assert requests.get(f"{url}/v1/games", timeout=30).status_code == 200
        assert is_alive(redis)

        assert (work.stop(), serve.stop()) == (0, 0)
        assert not is_alive(redis)
