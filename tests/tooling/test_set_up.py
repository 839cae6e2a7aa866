"""What `build.py` says when the computer lacks something, and what it installs."""

import os
import re
import subprocess
import sys
import tomllib

import pytest

from web.tooling.environment import REQUIREMENTS
from web.tooling.shell import ROOT, WEB


def refusal(*command, path=os.environ["PATH"]):
    environment = {**os.environ, "PATH": str(path)}
    done = subprocess.run(
        (sys.executable, *command), cwd=ROOT, env=environment, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (1, "")
    return done.stderr


def test_an_old_python_gets_one_sentence():
    as_old = "import sys; sys.version_info = (3, 9, 2); exec(open('build.py').read())"
    assert refusal("-c", as_old) == "Sixfold needs Python 3.11 or later, and this is Python 3.9.\n"


@pytest.mark.parametrize(
    ("version", "ending"),
    [
        (None, "there is no node on PATH."),
        ("v18.19.0", "this is Node.js v18.19.0."),
        ("v20.0.0", "there is no npm on PATH."),
    ],
)
def test_a_missing_or_old_node_gets_one_sentence(version, ending, tmp_path):
    if version and os.name == "nt":
        (tmp_path / "node.cmd").write_text(f"@echo {version}\n")
    elif version:
        (tmp_path / "node").write_text(f"#!/bin/sh\necho {version}\n")
        (tmp_path / "node").chmod(0o755)
    assert refusal("build.py", "serve", path=tmp_path) == (
        f"Sixfold needs Node.js 20 or later, with npm, to build its page, and {ending}\n"
    )


def pins(name):
    lines = (REQUIREMENTS / f"{name}.txt").read_text().splitlines()
    return dict(line.split("==") for line in lines if not line.startswith("#"))


def test_the_page_carries_the_extras_that_the_tests_run():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    wanted = [*project["dependencies"], *extras["qr"]]
    names = {re.match(r"[\w-]+", line)[0] for line in wanted}
    carried, tested = pins("browser"), pins("build") | pins("test")
    assert carried.keys() == names | {"micropip"}
    assert all(carried[name] == tested[name] for name in names)


def test_the_lock_file_names_no_registry():
    assert '"resolved"' not in (WEB / "package-lock.json").read_text(encoding="utf-8")
