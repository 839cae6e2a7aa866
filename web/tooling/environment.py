"""The project's own Python environment and Node packages, installed when their pins change."""

import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from web.tooling.cache import digest_files
from web.tooling.shell import NODE_MODULES, PYTHON, TOOLING, VENV, WEB, BuildError, run

OLDEST_NODE = 20
REQUIREMENTS = TOOLING / "requirements"


def prepare(*groups: str) -> None:
    """Install the Node packages, and each named file of `requirements/`."""
    npm = find_npm()
    if not _venv_works():
        print("Making the Python environment in .venv", flush=True)
        purpose = "make a Python environment (on Debian and Ubuntu, install python3-venv)"
        run(purpose, sys.executable, "-m", "venv", "--clear", VENV)
    for group in groups:
        _install_python(REQUIREMENTS / f"{group}.txt")
    _once(
        NODE_MODULES / ".installed",
        WEB / "package-lock.json",
        lambda: run("install the Node packages", npm, "ci", "--include=dev", cwd=WEB),
    )


def find_npm() -> str:
    needs = f"Sixfold needs Node.js {OLDEST_NODE} or later, with npm, to build its page"
    node, npm = shutil.which("node"), shutil.which("npm")
    if node is None:
        raise BuildError(f"{needs}, and there is no node on PATH.")
    version = run("ask Node.js for its version", node, "--version").strip()
    major = re.match(r"v(\d+)", version)
    if major is None or int(major[1]) < OLDEST_NODE:
        raise BuildError(f"{needs}, and this is Node.js {version}.")
    if npm is None:
        raise BuildError(f"{needs}, and there is no npm on PATH.")
    return npm


def _venv_works() -> bool:
    # An environment breaks when its making is cut short, or the Python behind it is removed.
    check = (PYTHON, "-c", "import pip")
    return PYTHON.exists() and subprocess.run(check, capture_output=True).returncode == 0


def _install_python(pins: Path) -> None:
    install = (PYTHON, "-m", "pip", "install", "--requirement", pins)
    _once(VENV / f".{pins.stem}", pins, lambda: run("install the Python packages", *install))


def _once(stamp: Path, pins: Path, install: Callable[[], object]) -> None:
    wanted = digest_files([pins])
    if not stamp.exists() or stamp.read_text() != wanted:
        print(f"Installing the packages in {pins.name}", flush=True)
        install()
        stamp.write_text(wanted)
