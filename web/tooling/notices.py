"""notices.txt: the licence of everything that the site ships."""

import json
from pathlib import Path
from zipfile import ZipFile

from web.tooling import packs
from web.tooling.shell import NODE_MODULES, ROOT, TOOLING, WEB

_LICENCES = TOOLING / "licences"


def notices() -> str:
    wheels = {" ".join(path.name.split("-")[:2]): path for path in packs.third_party_wheels()}
    micropip = next(name for name in wheels if name.startswith("micropip"))
    bundled = sorted(_bundled_with(WEB))
    sections = {
        "Sixfold": _text(ROOT / "docs" / "LICENSE"),
        **{_node_package(name): _node_licence(name) for name in bundled},
        f"{_node_package('pyodide')} and {micropip}": (
            _text(_LICENCES / "pyodide.txt") + "\n" + _wheel_licences(wheels.pop(micropip))
        ),
        f"Python {packs.python_version()}": _text(_LICENCES / "python.txt"),
        "Libraries inside Pyodide's WebAssembly": _text(_LICENCES / "linked.txt"),
        **{name: _wheel_licences(path) for name, path in wheels.items()},
    }
    rule = "=" * 79
    # The byte-order mark tells a browser the encoding, whatever the host says.
    return "\ufeffLicences of Sixfold and of the software that this site carries\n\n" + "\n".join(
        f"{rule}\n{title}\n{rule}\n\n{text.strip()}\n" for title, text in sections.items()
    )


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _bundled_with(package: Path) -> set[str]:
    """The Node packages that one depends on, and theirs. Pyodide has a section of its own."""
    listed = json.loads(_text(package / "package.json")).get("dependencies", {})
    names = {name for name in listed if name != "pyodide" and not name.startswith("@types/")}
    return names.union(*(_bundled_with(NODE_MODULES / name) for name in names))


def _node_package(name: str) -> str:
    return f"{name} {json.loads(_text(NODE_MODULES / name / 'package.json'))['version']}"


def _node_licence(name: str) -> str:
    return _text(min((NODE_MODULES / name).glob("LICENSE*")))


def _wheel_licences(wheel: Path) -> str:
    """A wheel's own licence, then those of the code that it bundles."""
    with ZipFile(wheel) as opened:
        names = [name for name in opened.namelist() if Path(name).name.startswith("LICENSE")]
        names.sort(key=lambda name: ".dist-info/" not in name)
        return "\n".join(f"[{name}]\n\n{opened.read(name).decode()}" for name in names)
