"""Where things are, and how a step runs another program."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WEB = ROOT / "web"
TOOLING = WEB / "tooling"
NODE_MODULES = WEB / "node_modules"
CACHE = ROOT / ".cache"
VENV = ROOT / ".venv"
VENV_BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = VENV_BIN / ("python.exe" if os.name == "nt" else "python")


class BuildError(Exception):
    """A step cannot go on. The message is for the person who ran it."""


def run(purpose: str, *command: str | Path, cwd: Path = ROOT) -> str:
    """Run a program quietly and give what it printed. `purpose` finishes "Could not ..."."""
    # With nothing to read, a program that asks a question takes its default and does not hang.
    done = subprocess.run(
        command, cwd=cwd, input="", capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        raise BuildError(f"{done.stdout}{done.stderr}\nCould not {purpose}.".lstrip())
    return done.stdout


def succeeds(*command: str | Path, cwd: Path = ROOT) -> bool:
    """Run a program with its output showing."""
    return subprocess.run(command, cwd=cwd).returncode == 0
