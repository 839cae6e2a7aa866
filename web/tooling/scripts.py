"""The page's scripts and styles, bundled by esbuild."""

import json
from dataclasses import dataclass
from pathlib import Path

from web.tooling.cache import cached, files_under
from web.tooling.shell import NODE_MODULES, PYTHON, ROOT, TOOLING, WEB, run

_BUNDLE = TOOLING / "bundle.js"
_LOCK = WEB / "package-lock.json"


@dataclass(frozen=True)
class Bundle:
    """Paths from the site's root, but for `inline`, which is a script's text.

    `imports` are the chunks that `main` cannot run without, and `ready` has each game's answers.
    """

    main: str
    imports: list[str]
    engine: str
    styles: str
    worker: str
    ready: dict[str, str]
    inline: str


def export_contract() -> None:
    """Write down what the page knows of the engine."""
    run("export the engine's types and controls", PYTHON, "-m", "web.tooling.contract")


def export_ready_answers() -> None:
    """Write each game's table where the page's scripts import it from."""

    def work_out(out: Path) -> None:
        written = run("work out the ready answers", PYTHON, "-m", "pyengine.features.roll.ready")
        for game, table in json.loads(written).items():
            (out / f"{game}.json").write_bytes(json.dumps(table, ensure_ascii=False).encode())

    tables = cached("ready", files_under(ROOT / "pyengine"), work_out)
    target = WEB / "generated" / "ready"
    for stale in target.glob("*"):
        if not (tables / stale.name).exists():
            stale.unlink()
    target.mkdir(parents=True, exist_ok=True)
    for table in tables.iterdir():
        _write_if_changed(target / table.name, table.read_bytes())


def _write_if_changed(path: Path, content: bytes) -> None:
    """Another build may be reading it."""
    if not path.exists() or path.read_bytes() != content:
        path.write_bytes(content)


def bundle_page(site: Path) -> Bundle:
    export_contract()
    export_ready_answers()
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
