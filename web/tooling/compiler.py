"""Runs inside Pyodide at build time: compiles the wheels, and packs the library by who imports it.

It imports at the top only what Pyodide has imported already, so as not to count itself.
"""

import dis
import json
import marshal
import os
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import import_module
from importlib.util import MAGIC_NUMBER, source_hash
from pathlib import Path
from types import CodeType
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

Files = dict[str, bytes]

GIVEN, OUT, BYTECODE = Path("/given"), Path("/out"), Path("/bytecode")

_AT_START = set(sys.modules)
_TAG = f"cp{sys.version_info.major}{sys.version_info.minor}-none-any"
_TERMINAL_ONLY = ("pyengine/cli/", "pyengine/__main__.py")
# Imported from C or by name, where no trace or scan of ours would see them.
_CODECS = ("ascii", "cp437", "cp1252", "latin_1", "utf_16", "utf_16_le", "utf_16_be", "utf_8_sig")
_UNSEEN = (
    *(f"encodings.{codec}" for codec in _CODECS),
    "_pylong",
    "_strptime",
    "importlib.readers",
)


async def pack_library() -> None:
    """What stays the same from one release of the engine to the next."""
    library = _read(Path(next(entry for entry in sys.path if entry.endswith(".zip"))))
    wheels = {path.name.partition("-")[0]: path for path in sorted(GIVEN.glob("*.whl"))}
    sys.path.append(str(wheels["micropip"]))
    for name in sorted(wheels.keys() - {"micropip"}):
        await import_module("micropip").install(f"emfs:{wheels[name]}", deps=False)
        import_module(name)
    start = _pick(library, _AT_START)
    rest = {path: data for path, data in library.items() if path not in start}
    _write("installer.zip", _compiled(_pick(rest, sys.modules)))
    _write("library.zip", {path: data for path, data in rest.items() if path.endswith(".py")})
    _write("start.zip", _compiled(start))
    # The next job starts from this, which spares it compiling what it imports.
    _write("whole.zip", library | _compiled(_pick(library, sys.modules)))
    for wheel in wheels.values():
        _write_wheel(wheel.name, _compiled(_read(wheel)))


def pack_engine() -> None:
    """The engine's wheel, and the core pack: the library that Pyodide and the engine import."""
    wheel = next(GIVEN.glob("*.whl"))
    engine, library = _compiled(_read(wheel)), _read(GIVEN / "library.zip")
    sys.path.append(str(_write_wheel(wheel.name, engine)))
    import_module("pyengine.worker").warm_up()
    for name in sorted({*_library_imports(engine), *_UNSEEN}):
        with suppress(ImportError):
            import_module(name)

    core = _read(GIVEN / "start.zip") | _compiled(_pick(library, sys.modules))
    holders = dict.fromkeys(_modules(library), "library")
    holders |= dict.fromkeys(_modules(_read(GIVEN / "installer.zip")), "installer")
    later = {name: holders[name] for name in sorted(holders.keys() - _modules(core))}
    _write("core.zip", core | {"packs.json": json.dumps(later).encode()})


def _library_imports(files: Files) -> Iterator[str]:
    """The library modules that the page's part of the engine imports, inside functions too."""
    for path, data in files.items():
        if path.endswith(".pyc") and not path.startswith(_TERMINAL_ONLY):
            yield from filter(_is_library, _imports(marshal.loads(data[16:])))


def _imports(code: CodeType) -> Iterator[str]:
    if dis.opmap["IMPORT_NAME"] in code.co_code[::2]:
        for step in dis.get_instructions(code):
            if step.opname == "IMPORT_NAME":
                yield (package := step.argval)
            elif step.opname == "IMPORT_FROM":
                yield f"{package}.{step.argval}"
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _imports(constant)


def _is_library(module: str) -> bool:
    return module.partition(".")[0] in sys.stdlib_module_names


def _module(path: str) -> str:
    """The module that a file is, or for a data file the package that it belongs to."""
    stem, _, suffix = path.rpartition(".")
    name = stem if suffix in ("py", "pyc") else path.rpartition("/")[0]
    return name.removesuffix("/__init__").replace("/", ".")


def _modules(files: Files) -> set[str]:
    return {_module(path) for path in files if path.endswith((".py", ".pyc"))}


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
    # Docstrings and asserts go, but for other packages': Pyodide, for one, reads its docstrings.
    level = 2 if _is_library(_module(path)) or path.startswith("pyengine/") else 0
    stamp = source_hash(source)
    kept = BYTECODE / f"{stamp.hex()}-{zlib.crc32(path.encode()):08x}-{level}"
    with suppress(FileNotFoundError):
        return kept.read_bytes()
    code = compile(source, path, "exec", dont_inherit=True, optimize=level)
    unchecked_hash = (1).to_bytes(4, "little")
    bytecode = MAGIC_NUMBER + unchecked_hash + stamp + marshal.dumps(code)
    draft = kept.with_suffix(f".{os.urandom(8).hex()}")
    draft.write_bytes(bytecode)
    # Another build may be keeping the same file at this moment.
    with suppress(OSError):
        draft.rename(kept)
    return bytecode


def _read(archive: Path) -> Files:
    # Naming the encoding spares an import of the default one.
    with ZipFile(archive, metadata_encoding="utf-8") as opened:
        return {name: opened.read(name) for name in opened.namelist() if not name.endswith("/")}


def _write(name: str, files: Files, compression: int = ZIP_STORED) -> Path:
    with ZipFile(OUT / name, "w") as archive:
        for path in sorted(files):
            archive.writestr(ZipInfo(path), files[path], compression)
    return OUT / name


def _write_wheel(source_name: str, files: Files) -> Path:
    """A wheel of bytecode is tagged for this Python alone, and records the files that it has."""
    from base64 import urlsafe_b64encode
    from hashlib import sha256

    release = "-".join(source_name.split("-")[:2])
    about, record = f"{release}.dist-info/WHEEL", f"{release}.dist-info/RECORD"
    files = files | {about: files[about].replace(b"py3-none-any", _TAG.encode())}
    lines = [f"{record},,"]
    for path in sorted(files.keys() - {record}):
        digest = urlsafe_b64encode(sha256(files[path]).digest()).decode().rstrip("=")
        lines.append(f"{path},sha256={digest},{len(files[path])}")
    return _write(
        f"{release}-{_TAG}.whl", files | {record: "\n".join(lines).encode()}, ZIP_DEFLATED
    )
