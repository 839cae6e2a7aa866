"""Slow steps run once for each state of their inputs."""

import os
import shutil
import tempfile
from base64 import b64encode
from collections.abc import Callable, Iterable
from hashlib import sha256
from pathlib import Path

from web.tooling.shell import CACHE, ROOT

_KEPT = 4
_LEFT_BY_TOOLS = {"__pycache__", "generated", "node_modules"}


def digest(*parts: bytes) -> str:
    """A short name for some content."""
    return sha256(b"".join(sha256(part).digest() for part in parts)).hexdigest()[:12]


def integrity(content: bytes) -> str:
    """The hash by which a browser checks some content."""
    return "sha256-" + b64encode(sha256(content).digest()).decode()


def digest_files(paths: Iterable[Path]) -> str:
    return digest(*(bytes(path.relative_to(ROOT)) + b"\0" + path.read_bytes() for path in paths))


def files_under(folder: Path) -> list[Path]:
    """Every file but those that tools leave behind."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = set(folders) - _LEFT_BY_TOOLS
        found += [Path(parent, name) for name in names]
    return sorted(found)


def cached(step: str, inputs: Iterable[Path], make: Callable[[Path], object]) -> Path:
    """The folder that `make` fills. It appears whole or not at all, so builds can overlap."""
    shelf = CACHE / step
    folder = shelf / digest_files(inputs)
    if folder.is_dir():
        return folder
    shelf.mkdir(parents=True, exist_ok=True)
    finished = sorted(shelf.glob("[0-9a-f]*"), key=lambda path: path.stat().st_mtime)
    for old in finished[:-_KEPT]:
        shutil.rmtree(old, ignore_errors=True)
    with tempfile.TemporaryDirectory(dir=shelf, prefix="making-") as scratch:
        draft = Path(scratch) / "out"
        draft.mkdir()
        make(draft)
        if not folder.is_dir():
            draft.rename(folder)
    return folder
