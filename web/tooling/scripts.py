"""The page's scripts and styles, bundled by esbuild."""

import json
from dataclasses import dataclass
from pathlib import Path

from web.tooling.cache import cached
from web.tooling.shell import NODE_MODULES, PYTHON, TOOLING, WEB, run

_BUNDLE = TOOLING / "bundle.js"
_LOCK = WEB / "package-lock.json"
_PRINT_CONTROLS = (
    "import json; from pyengine.features.roll.controls import controls;"
    + "print(json.dumps(controls()))"
)


@dataclass(frozen=True)
class Bundle:
    """Paths from the site's root, but for `guard`, which is a script's text.

    `imports` are the chunks that `main` cannot run without.
    """

    main: str
    imports: list[str]
    engine: str
    styles: str
    worker: str
    guard: str


def export_controls() -> None:
    """Write down what the forms need to know before Python has started in the browser."""
    target = WEB / "generated" / "controls.json"
    target.parent.mkdir(exist_ok=True)
    text = run("export the controls", PYTHON, "-c", _PRINT_CONTROLS)
    if not target.exists() or target.read_text() != text:
        target.write_text(text)


def bundle_page(site: Path) -> Bundle:
    export_controls()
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
