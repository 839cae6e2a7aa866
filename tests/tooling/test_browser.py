"""The order in which a browser is looked for. Installers are stood in for by small scripts."""

import os
import sys

import pytest

from web.tooling import browser
from web.tooling.shell import BuildError


def program(path, script="exit 0"):
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return str(path)


@pytest.fixture
def bare(tmp_path, monkeypatch):
    """A Debian computer with no browser, on which Playwright's download fails."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv(browser.SETTING, raising=False)
    monkeypatch.setattr(sys, "executable", program(tmp_path / "python", "exit 1"))
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr(browser, "_DEBIAN", tmp_path)
    ready = program(tmp_path / "packaged")
    unpack = f'case "$*" in *install*chromium) /bin/cp {ready} {tmp_path}/chromium;; esac'
    program(tmp_path / "apt-get", unpack)
    return tmp_path


def test_the_setting_comes_before_path(bare, monkeypatch):
    program(bare / "chromium")
    monkeypatch.setenv(browser.SETTING, program(bare / "mine"))
    assert browser.find_browser(bare / "download") == str(bare / "mine")


def test_a_wrong_setting_is_not_passed_over(bare, monkeypatch):
    program(bare / "chromium")
    monkeypatch.setenv(browser.SETTING, "nowhere")
    with pytest.raises(BuildError, match="SIXFOLD_BROWSER is 'nowhere'"):
        browser.find_browser(bare / "download")


def test_a_working_browser_on_path_comes_before_the_download(bare):
    program(bare / "chromium", "exit 1")
    program(bare / "google-chrome")
    program(bare / "download")
    assert browser.find_browser(bare / "download") == str(bare / "google-chrome")


def test_the_download_comes_before_debian(bare):
    program(bare / "python", f"/bin/cp {bare}/packaged {bare}/download")
    assert browser.find_browser(bare / "download") == str(bare / "download")


def test_root_on_debian_installs_the_package(bare):
    assert browser.find_browser(bare / "download") == str(bare / "chromium")


def test_with_no_browser_it_is_an_error_and_not_a_skip(bare, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    with pytest.raises(BuildError, match="need Chromium or Chrome"):
        browser.find_browser(bare / "download")
