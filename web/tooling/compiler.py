"""Runs inside Pyodide at build time: sees what is imported when, and writes the packs.

It imports at the top only what Pyodide has imported already, so as not to count itself.
"""

import dis
import json
import marshal
import os
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from importlib import import_module
from importlib.util import MAGIC_NUMBER, source_hash
from pathlib import Path
from types import CodeType
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

Files = dict[str, bytes]

GIVEN, OUT, BYTECODE = Path("/given"), Path("/out"), Path("/bytecode")
UNPACKED = Path("/unpacked")

_AT_START = set(sys.modules)
_TERMINAL_ONLY = ("pyengine/cli/", "pyengine/__main__.py")
# Imported from C or by name, where no trace or scan of ours would see them.
_CODECS = ("ascii", "cp437", "cp1252", "latin_1", "utf_16", "utf_16_le", "utf_16_be", "utf_8_sig")
_UNSEEN = (*(f"encodings.{codec}" for codec in _CODECS), "_pylong")


async def pack_library() -> None:
    library = _read(Path(next(entry for entry in sys.path if entry.endswith(".zip"))))
    wheels = {path.name: _read(path) for path in sorted(GIVEN.glob("*.whl"))}
    micropip = wheels.pop(next(name for name in wheels if name.startswith("micropip-")))
    _unpack(micropip)
    for name in wheels:
        await import_module("micropip").install(f"emfs:{GIVEN / name}", deps=False)
        import_module(name.partition("-")[0])
    core = _pick(library, _AT_START | set(_UNSEEN))
    rest = {path: data for path, data in library.items() if path not in core}
    _write("core.zip", _compiled(core))
    _write("installer.zip", _compiled(_pick(rest, sys.modules) | micropip))
    _write("library.zip", {path: data for path, data in rest.items() if path.endswith(".py")})
    tag = f"-cp{sys.version_info.major}{sys.version_info.minor}-none-any.whl"
    for name, files in wheels.items():
        _write("-".join(name.split("-")[:2]) + tag, _compiled(files), ZIP_DEFLATED)


def pack_engine() -> None:
    library = _read(GIVEN / "library.zip")
    wheel = _read(next(GIVEN.glob("*.whl")))
    engine = {
        path: data
        for path, data in wheel.items()
        if path.startswith("pyengine/") and not path.startswith(_TERMINAL_ONLY)
    }
    engine["host.py"] = (GIVEN / "host.py").read_bytes()
    _unpack(_compiled(engine))
    host = import_module("host")
    host.PACKS.add("library", str(GIVEN / "library.zip"), _modules(library))
    rolling = {"host"} | _imported_by(host.warm_up)
    named = _imported_by(lambda: _import_library_named_in(_compiled(engine)))

    roll = _pick(library | engine, rolling)
    tools = _pick(library, named) | {path: engine[path] for path in engine if path not in roll}
    later = {"tools": tools, "installer": _read(GIVEN / "installer.zip"), "library": library}
    contents = {name: _modules(files) for name, files in {"roll": roll, **later}.items()}
    _write("roll.zip", _compiled(roll) | {"contents.json": json.dumps(contents).encode()})
    _write("tools.zip", _compiled(tools))


def _imported_by(action: Callable[[], object]) -> set[str]:
    before = set(sys.modules)
    action()
    return set(sys.modules) - before


def _import_library_named_in(files: Files) -> None:
    """Import each library module that the code names, inside functions too."""
    for path, data in files.items():
        for name in _imports(marshal.loads(data[16:])) if path.endswith(".pyc") else ():
            if name.partition(".")[0] in sys.stdlib_module_names:
                with suppress(ImportError):
                    import_module(name)


def _imports(code: CodeType) -> Iterator[str]:
    if dis.opmap["IMPORT_NAME"] in code.co_code[::2]:
        yield from (
            step.argval for step in dis.get_instructions(code) if step.opname == "IMPORT_NAME"
        )
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _imports(constant)


def _module(path: str) -> str:
    """The module that a file is, or for a data file the package that it belongs to."""
    stem, _, suffix = path.rpartition(".")
    name = stem if suffix in ("py", "pyc") else path.rpartition("/")[0]
    return name.removesuffix("/__init__").replace("/", ".")


def _modules(files: Files) -> list[str]:
    return sorted(_module(path) for path in files if path.endswith((".py", ".pyc")))


def _pick(files: Files, modules: Iterable[str]) -> Files:
    """The files of some modules, but for those that are frozen into the interpreter."""
    specs = {name: getattr(sys.modules.get(name), "__spec__", None) for name in modules}
    wanted = {name for name, spec in specs.items() if spec is None or spec.origin != "frozen"}
    return {path: data for path, data in files.items() if _module(path) in wanted}


def _compiled(files: Files) -> Files:
    return dict(
        (f"{path}c", _bytecode(path, data)) if path.endswith(".py") else (path, data)
        for path, data in files.items()
    )


def _bytecode(path: str, source: bytes) -> bytes:
    # Only the standard library loses its docstrings and asserts. Pyodide reads its own docstrings.
    level = 2 if _module(path).partition(".")[0] in sys.stdlib_module_names else 0
    stamp = source_hash(source)
    kept = BYTECODE / f"{stamp.hex()}-{zlib.crc32(path.encode()):08x}-{level}"
    if not kept.exists():
        code = compile(source, path, "exec", dont_inherit=True, optimize=level)
        unchecked_hash = (1).to_bytes(4, "little")
        draft = kept.with_suffix(f".{os.urandom(8).hex()}")
        draft.write_bytes(MAGIC_NUMBER + unchecked_hash + stamp + marshal.dumps(code))
        draft.rename(kept)
    return kept.read_bytes()


def _read(archive: Path) -> Files:
    # Naming the encoding spares an import of the default one.
    with ZipFile(archive, metadata_encoding="utf-8") as opened:
        return {name: opened.read(name) for name in opened.namelist() if not name.endswith("/")}


def _unpack(files: Files) -> None:
    for path, data in files.items():
        (UNPACKED / path).parent.mkdir(parents=True, exist_ok=True)
        (UNPACKED / path).write_bytes(data)
    sys.path.append(str(UNPACKED))


def _write(name: str, files: Files, compression: int = ZIP_STORED) -> None:
    with ZipFile(OUT / name, "w") as archive:
        for path in sorted(files):
            archive.writestr(ZipInfo(path), files[path], compression)
