"""Runs what the manual tells its readers to run."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.running import PATIENCE

DOCS = Path(__file__).parents[1] / "docs"
NODE_TOOLS = Path(__file__).parent / "node" / "node_modules" / ".bin"

needs_node_tools = pytest.mark.skipif(not NODE_TOOLS.exists(), reason="needs `make node-tools`")


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {' and '.join(missing)} on PATH")


def follow(page, service, folder):
    """What the page's `sh` blocks print, when they are run in order against a service."""
    blocks = re.findall(r"^```sh\n(.*?)^```", (DOCS / page).read_text(), re.DOTALL | re.MULTILINE)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", "".join(blocks)],
        env={**os.environ, **service.env, "URL": service.url, "PATH": path, "no_proxy": "*"},
        cwd=folder,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
