"""The worker's Python side: imports from packs, and the way through to the engine's door."""

import gc
import json
import random
import sys
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from zipimport import zipimporter

FIRST_ROLLS = (
    "#v1/pool?skill=3&rd=4",
    "#v1/pool?label=Climb&skill=5&rd=3&seed=warm",
    "#v1/art?column=standard&seed=warm",
)
"""What these import is what loads before the first roll, and what a snapshot holds."""


class PackMissing(BaseException):
    """An import needs a pack that has not come yet. No `except ImportError` may swallow that."""


class Packs:
    """Finds each module in whichever pack holds it, so one package can span several."""

    def __init__(self) -> None:
        self._modules: dict[str, frozenset[str]] = {}
        self._archives: dict[str, zipimporter] = {}

    def expect(self, name: str, modules: Iterable[str]) -> None:
        self._modules[name] = frozenset(modules)

    def add(self, name: str, archive: str, modules: Iterable[str] | None = None) -> None:
        self._archives[name] = zipimporter(archive)
        if modules is not None:
            self.expect(name, modules)

    def find_spec(
        self, module: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        holders = [name for name, modules in self._modules.items() if module in modules]
        for name in holders:
            if name in self._archives:
                # A new importer would probe the file system for each folder in its path, and in
                # the browser that takes longer than all the rest of an import.
                importer = copy(self._archives[name])
                importer.prefix = "".join(f"{folder}/" for folder in module.split(".")[:-1])
                return importer.find_spec(module)
        if holders:
            raise PackMissing(holders[0])
        return None


PACKS = Packs()
sys.meta_path.insert(sys.meta_path.index(PathFinder), PACKS)


def start(archive: str) -> None:
    """Take over from `sys.path`, on which the roll pack stood so that this could be imported."""
    sys.path.remove(archive)
    for name, modules in json.loads(zipimporter(archive).get_data("contents.json")).items():
        PACKS.expect(name, modules)
    PACKS.add("roll", archive)
    import_module("pyengine.rpc")
    gc.freeze()


def warm_up() -> None:
    """Import and run what a first roll of any game will."""
    rpc = import_module("pyengine.rpc")
    for game in ("pool", "opposed", "coop", "task", "art", "mini"):
        import_module("pyengine.links.registry").mode_named(game)
    for link in FIRST_ROLLS:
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
    """The door's reply, or one that names the pack to add before asking again."""
    try:
        return str(import_module("pyengine.rpc").answer(op, args, patience, on_progress))
    except PackMissing as missing:
        return _needs(missing)
    except ModuleNotFoundError as missing:
        return _needs(PackMissing(missing.name))


async def install(wheel: str) -> str:
    """Install an extra, and reply as `answer` does. Without `deps`, micropip asks no index."""
    try:
        await import_module("micropip").install(f"emfs:{wheel}", deps=False)
    except PackMissing as missing:
        return _needs(missing)
    return json.dumps({"ok": None})


def _needs(missing: PackMissing) -> str:
    # A package whose import was cut short is gone, but its finished modules still point at it.
    for name in sorted(sys.modules):
        parent = name.rpartition(".")[0]
        if parent and parent not in sys.modules:
            del sys.modules[name]
    return json.dumps({"needs": missing.args[0]})
