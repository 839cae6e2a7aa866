"""The order in which a browser is looked for. No program is really run."""

import os
import subprocess
from pathlib import Path

import pytest
from filelock import FileLock, Timeout

from web.tooling import browser
from web.tooling.shell import BuildError

ON_WINDOWS = os.name == "nt"


def program(path, *, starts=True):
    """A file that counts as a program, and holds the status with which it would exit."""
    path = path.with_suffix(".exe" if ON_WINDOWS else "")
    path.write_text("0" if starts else "1")
    path.chmod(0o755)
    return path


def find(folder):
    return Path(browser.find_browser(folder / ("download.exe" if ON_WINDOWS else "download")))


@pytest.fixture
def bare(tmp_path, monkeypatch):
    """A Debian computer with no browser. Playwright's download works once `online` exists."""

    def run(command, **_):
        if "playwright" in command and (tmp_path / "online").exists():
            program(tmp_path / "download")
        if command[0] == "apt-get" and command[-1] == "chromium":
            program(tmp_path / "chromium")
        status = int(Path(command[0]).read_text()) if "--version" in command else 0
        return subprocess.CompletedProcess(command, status, "", "")

    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv(browser.SETTING, raising=False)
    monkeypatch.setattr(subprocess, "run", run)
    monkeypatch.setattr(os, "geteuid", lambda: 0, raising=False)
    monkeypatch.setattr(browser, "_DEBIAN", tmp_path)
    monkeypatch.setattr(browser, "LOCK", tmp_path / "cache" / "lock")
    return tmp_path


def test_the_setting_comes_before_path(bare, monkeypatch):
    program(bare / "chromium")
    monkeypatch.setenv(browser.SETTING, str(program(bare / "mine")))
    assert find(bare).stem == "mine"


def test_a_wrong_setting_is_not_passed_over(bare, monkeypatch):
    program(bare / "chromium")
    monkeypatch.setenv(browser.SETTING, "nowhere")
    with pytest.raises(BuildError, match="SIXFOLD_BROWSER is 'nowhere'"):
        find(bare)


def test_a_working_browser_on_path_comes_before_the_download(bare):
    if not ON_WINDOWS:  # Windows has no placeholder scripts to pass over.
        program(bare / "chromium", starts=False)
    program(bare / "google-chrome")
    program(bare / "download")
    assert find(bare).stem == "google-chrome"


def test_the_download_comes_before_debian(bare):
    (bare / "online").touch()
    assert find(bare).stem == "download"


def test_root_on_debian_installs_the_package(bare):
    assert find(bare).stem == "chromium"


def test_other_test_runners_wait_while_one_installs(bare, monkeypatch):
    run, commands = subprocess.run, []

    def while_another_tries(command, **options):
        commands.append(command)
        with pytest.raises(Timeout):
            FileLock(browser.LOCK).acquire(blocking=False)
        return run(command, **options)

    monkeypatch.setattr(subprocess, "run", while_another_tries)
    assert find(bare).stem == "chromium"
    assert any(command[0] == "apt-get" for command in commands)


def test_with_no_browser_it_is_an_error_and_not_a_skip(bare, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    with pytest.raises(BuildError, match="need Chromium or Chrome"):
        find(bare)
