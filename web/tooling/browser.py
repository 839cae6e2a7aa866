"""Finds a Chromium for the tests and the benchmark, installing one if it must."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from filelock import FileLock
from playwright.sync_api import Browser, Playwright

from web.tooling.shell import CACHE, BuildError, run

SETTING = "SIXFOLD_BROWSER"
LOCK = CACHE / "browser.lock"

_FEATURES_OFF = (
    # The address bar's pop-ups, which take a second of processor time for each new window.
    "PreloadTopChromeWebUI,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIOmniboxPopup",
    # Giving the flag replaces Playwright's own list, so these are repeated from it.
    "AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose,HttpsUpgrades,LensOverlay,MediaRouter,OptimizationHints",
    "NetworkTimeServiceQuerying,PaintHolding,PreconnectToSearch,ThirdPartyStoragePartitioning",
)
_FLAGS = (
    f"--disable-features={','.join(_FEATURES_OFF)}",
    # No name resolves, so no test can reach another host by mistake.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
)
_NAMES = ("chromium", "google-chrome", "google-chrome-stable", "chromium-browser", "chrome")
_DEBIAN = Path("/etc/debian_version")
_DOWNLOAD_SECONDS = 300


def launch(playwright: Playwright, *flags: str) -> Browser:
    return playwright.chromium.launch(**launch_options(playwright, *flags))


def launch_options(playwright: Playwright, *flags: str) -> dict[str, Any]:
    program = find_browser(Path(playwright.chromium.executable_path))
    return {"executable_path": program, "args": (*_FLAGS, *flags)}


def find_browser(playwrights_own: Path) -> str:
    """Try the setting, PATH, Playwright's download, and then Debian's package."""
    # Tests run side by side: one installs, and the others must not find a half-installed browser.
    with FileLock(LOCK):
        found = _from_setting() or _on_path() or _downloaded(playwrights_own) or _from_debian()
    if found is None:
        raise BuildError(
            f"The browser tests need Chromium or Chrome: install one, or set {SETTING} to its path."
        )
    return found


def _from_setting() -> str | None:
    named = os.environ.get(SETTING)
    if not named:
        return None
    found = shutil.which(named)
    if found is None:
        raise BuildError(f"{SETTING} is {named!r}, which is not a program that can be run.")
    return found


def _on_path() -> str | None:
    found = filter(None, map(shutil.which, _NAMES))
    return next(filter(_starts, found), None)


def _downloaded(path: Path) -> str | None:
    if not path.exists():
        command = (sys.executable, "-m", "playwright", "install", "--no-shell", "chromium")
        try:
            subprocess.run(command, capture_output=True, timeout=_DOWNLOAD_SECONDS)
        except subprocess.TimeoutExpired:
            return None
    return str(path) if path.exists() and _starts(str(path)) else None


def _from_debian() -> str | None:
    if not (_DEBIAN.exists() and os.geteuid() == 0):
        return None
    apt = ("apt-get", "--yes", f"--option=DPkg::Lock::Timeout={_DOWNLOAD_SECONDS}")
    # One unreachable source fails the update, though the others may be all that is needed.
    subprocess.run((*apt, "update"), capture_output=True)
    run("install Debian's chromium", *apt, "install", "--no-install-recommends", "chromium")
    return _on_path()


def _starts(program: str) -> bool:
    """False for a placeholder script, and for a download that lacks its system libraries."""
    if os.name == "nt":
        return True
    return subprocess.run((program, "--version"), capture_output=True).returncode == 0
