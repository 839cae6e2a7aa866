"""Long work says how far it has come, so that a caller can show it or stop it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[float], None]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def report(share: float) -> None:
    """Say that `share` (0 to 1) of the work is done. Call it every few milliseconds."""
    watcher = _watcher.get()
    if watcher is not None:
        watcher(share)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    """Send reports to `watcher`, which may raise to stop the work."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


@contextmanager
def part(index: int, parts: int) -> Iterator[None]:
    """Count the work inside as piece `index`, from 0, of `parts` equal pieces."""
    outer = _watcher.get()
    if outer is None:
        yield
        return
    outer(index / parts)
    with watching(lambda share: outer((index + share) / parts)):
        yield
