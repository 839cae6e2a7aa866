"""The Python side of the page's worker: imports on demand, warming up, and requests.

A request that needs something which has not been downloaded replies `{"needs": name}`. The page
adds that pack or wheel, and asks again.
"""

import gc
import json
import random
import sys
from collections.abc import Callable, Sequence
from copy import copy
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec
from types import ModuleType
from zipimport import zipimporter

from pyengine import rpc
from pyengine.features import FEATURES
from pyengine.links.game import game_of
from pyengine.links.registry import GAMES


class _PackMissing(BaseException):
    """An import needs a pack that has not come yet. No `except ImportError` may swallow that."""


class _Packs:
    """Finds a module of the standard library in whichever pack holds it.

    `sys.path` will not do, because one package, such as `encodings`, can span several packs.
    """

    def __init__(self) -> None:
        self.holders: dict[str, str] = {}
        self.archives: dict[str, zipimporter] = {}

    def find_spec(
        self, module: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        pack = self.holders.get(module)
        if pack is None:
            return None
        if pack not in self.archives:
            raise _PackMissing(pack)
        # A new importer would probe the file system for each folder in its path, and in the
        # browser that takes longer than all the rest of an import.
        importer = copy(self.archives[pack])
        importer.prefix = "".join(f"{folder}/" for folder in module.split(".")[:-1])
        return importer.find_spec(module)


_PACKS = _Packs()


def start() -> None:
    """The library that Python started with lists the modules that the other packs hold."""
    library = next(entry for entry in sys.path if entry.endswith(".zip"))
    _PACKS.holders = json.loads(zipimporter(library).get_data("packs.json"))
    sys.meta_path.insert(sys.meta_path.index(PathFinder), _PACKS)
    gc.freeze()


def warm_up() -> None:
    """Import each feature's requests and make the everyday rolls, for a snapshot to hold."""
    for module in (f"pyengine.features.{feature}.requests" for feature in FEATURES):
        if find_spec(module):
            import_module(module)
    for link in (game.write(game.usual) for game in map(game_of, GAMES) if game.everyday):
        for op in ("roll.open", "roll.odds", "roll.throw"):
            reply = json.loads(rpc.answer(op, json.dumps({"link": link})))
            if "ok" not in reply:
                raise RuntimeError(f"{op} of {link} gave {reply}")
    gc.collect()
    gc.freeze()


def wake() -> None:
    """Every start from one snapshot would otherwise draw the same numbers from `random`."""
    random.seed()


def answer(op: str, args: str, patience: float, on_progress: Callable[[float], None]) -> str:
    """The reply of `rpc.answer`, or one that names what to add before asking again."""
    try:
        return rpc.answer(op, args, patience, on_progress)
    except _PackMissing as missing:
        return _needs(missing.args[0])
    except ModuleNotFoundError as missing:
        return _needs(missing.name)


async def add(name: str, archive: str) -> str:
    """Add a pack or a wheel, and reply as `answer` does."""
    try:
        if archive.endswith(".pack"):
            _PACKS.archives[name] = zipimporter(archive)
        elif name == "micropip":
            sys.path.append(archive)
        else:
            # Without `deps`, micropip asks no index.
            await import_module("micropip").install(f"emfs:{archive}", deps=False)
    except _PackMissing as missing:
        return _needs(missing.args[0])
    except ModuleNotFoundError as missing:
        return _needs(missing.name)
    return json.dumps({"ok": None})


def _needs(name: str | None) -> str:
    # A package whose import was cut short is gone, but its finished modules still point at it.
    for module in sorted(sys.modules):
        parent = module.rpartition(".")[0]
        if parent and parent not in sys.modules:
            del sys.modules[module]
    return json.dumps({"needs": name})
