"""Linters, type checkers and import rules."""

from pathlib import Path

from web.tooling.scripts import export_contract
from web.tooling.shell import NODE_MODULES, PYTHON, VENV_BIN, BuildError, succeeds

_RUFF = (PYTHON, "-m", "ruff")
_BIOME = ("node", NODE_MODULES / "@biomejs/biome/bin/biome")
_TSC = ("node", NODE_MODULES / "typescript/bin/tsc", "--project")

_CHECKS: dict[str, tuple[str | Path, ...]] = {
    "ruff check": (*_RUFF, "check", "--quiet"),
    "ruff format": (*_RUFF, "format", "--check", "--quiet"),
    "mypy": (PYTHON, "-m", "mypy"),
    "import rules": (VENV_BIN / "lint-imports", "--no-logo"),
    "Biome": (*_BIOME, "check", "--error-on-warnings"),
    "tsc, page": (*_TSC, "web"),
    "tsc, workers": (*_TSC, "web/engine/workers"),
    "tsc, tooling": (*_TSC, "web/tooling"),
}


def lint() -> bool:
    """Run every check, even after one fails."""
    failed = []
    try:
        export_contract()
    except BuildError as error:
        print(error, flush=True)
        failed.append("contract")
    for name, command in _CHECKS.items():
        print(f"== {name}", flush=True)
        if not succeeds(*command):
            failed.append(name)
    print(f"Failed: {'; '.join(failed)}" if failed else "All checks passed.", flush=True)
    return not failed


def fix() -> None:
    """Make the safe mends. `lint` reports what is left."""
    succeeds(*_RUFF, "check", "--fix-only", "--quiet")
    succeeds(*_RUFF, "format", "--quiet")
    succeeds(*_BIOME, "check", "--write", "--max-diagnostics=0")
