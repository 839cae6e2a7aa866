"""The page's scripts and styles, bundled by esbuild."""

import json
from dataclasses import dataclass
from pathlib import Path

from web.tooling.cache import cached
from web.tooling.shell import NODE_MODULES, PYTHON, TOOLING, WEB, run

_BUNDLE = TOOLING / "bundle.js"
_LOCK = WEB / "package-lock.json"


@dataclass(frozen=True)
class Bundle:
    """Paths from the site's root, but for `script_check`, which is a script's text.

    `imports` are the chunks that `main` cannot run without.
    """

    main: str
    imports: list[str]
    engine: str
    styles: str
    worker: str
    script_check: str


def export_contract() -> None:
    """Write down what the page knows of the engine."""
    run("export the engine's types and controls", PYTHON, "-m", "web.tooling.contract")


def bundle_page(site: Path) -> Bundle:
    export_contract()
    return Bundle(**json.loads(run("bundle the page", "node", _BUNDLE, "page", site)))


def bundle_service_worker(site: Path, release: Path) -> None:
    run("bundle the service worker", "node", _BUNDLE, "offline", site, release)


def pyodide_files() -> tuple[Path, Path]:
    """Pyodide's two scripts as one, and its WebAssembly."""
    folder = cached(
        "pyodide",
        [_LOCK, _BUNDLE],
        lambda out: run("bundle Pyodide", "node", _BUNDLE, "pyodide", out),
    )
    return folder / "pyodide.js", NODE_MODULES / "pyodide" / "pyodide.asm.wasm"


def icons(background: str) -> Path:
    """A folder with the PNG icons for tabs and home screens."""
    script, drawing = TOOLING / "icons.js", WEB / "icon.svg"
    return cached(
        "icons",
        [script, drawing, WEB / "index.html"],
        lambda out: run("draw the icons", "node", script, drawing, background, out),
    )
