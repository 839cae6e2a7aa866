"""`pip install` gives a working command outside the checkout, with no Node and no extras."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from zipfile import ZipFile

import pytest

from pyengine import resolve
from web.tooling.packs import engine_wheel
from web.tooling.shell import ROOT, VENV_BIN

LINK = "#v1/pool?skill=3&rd=4&seed=install"


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def git_url(folder):
    """A repository of the working tree, so that the test sees changes not yet committed."""
    ignored = shutil.ignore_patterns("__pycache__")
    for name in ("pyengine", "docs"):
        shutil.copytree(ROOT / name, folder / name, ignore=ignored)
    for name in ("pyproject.toml", "README.md", "build.py", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    author = ("-c", "user.name=test", "-c", "user.email=test@example.org")
    for step in (("init",), ("add", "."), (*author, "commit", "--no-gpg-sign", "-m", "Copy")):
        run("git", *step, cwd=folder)
    return f"git+{folder.as_uri()}"


def git_alone(folder):
    """A PATH with git and no Node. On Windows, git has a folder of its own."""
    git = Path(shutil.which("git"))
    if os.name == "nt":
        return str(git.parent)
    (folder / "git").symlink_to(git)
    return str(folder)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_pip_install_gives_a_working_command(source, tmp_path):
    what = engine_wheel() if source == "wheel" else git_url(tmp_path / "repository")
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "bare")
    programs = tmp_path / "bare" / VENV_BIN.name
    without_node = {**os.environ, "PATH": str(programs), "PYTHONPATH": ""}

    # pip and the build backend are lent for the install alone, so that no index is asked.
    lent = {
        **without_node,
        "PATH": git_alone(tmp_path),
        "PYTHONPATH": sysconfig.get_path("purelib"),
    }
    offline = ("--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed")
    run(programs / "python", "-m", "pip", "install", *offline, what, env=lent, cwd=tmp_path)

    printed = run(programs / "sixfold", "roll", LINK, "--json", env=without_node, cwd=tmp_path)
    assert json.loads(printed) == resolve(LINK)


def test_the_wheel_holds_the_typed_package_and_nothing_else():
    with ZipFile(engine_wheel()) as wheel:
        names = wheel.namelist()
    assert "pyengine/py.typed" in names
    assert {Path(name).parts[0] for name in names if ".dist-info/" not in name} == {"pyengine"}
