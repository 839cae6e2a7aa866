"""Opening a link for a screen, which must keep what it can of a bad one."""

from collections.abc import Callable
from typing import Any, Generic, TypedDict, TypeVar

from pyengine.errors import InputError, Problem
from pyengine.links import grammar
from pyengine.links.mode import Values
from pyengine.links.registry import mode_named

View = TypeVar("View")


class Opened(TypedDict, Generic[View]):
    """The reply to each request of the page's link session.

    For a bad link, `view` is None, and `link` and `setup` hold only the values that could be read.
    """

    link: str
    setup: Values
    view: View | None
    problems: list[Problem]


def opened(link: str, view_of: Callable[[Any, Values], View]) -> Opened[View]:
    """`view_of` gets the link's mode and values, and may raise `InputError`."""
    parts = grammar.split(link)
    mode = mode_named(parts.mode)
    values, problems = mode.salvage(parts)
    if not problems:
        try:
            view = view_of(mode.variant(values), values)
            return {"link": mode.write(values), "setup": values, "view": view, "problems": []}
        except InputError as problem:
            problems = [mode.variant(values).titled(problem)]
    # A value that was read, but does not fit the others, stays for the player to mend.
    unread = {problem.field for problem in mode.salvage(parts)[1] if problem.code != "repeated"}
    pairs = dict(reversed(parts.pairs))
    kept = "&".join(f"{name}={pairs[name]}" for name in reversed(pairs) if name not in unread)
    return {
        "link": f"#{grammar.VERSION}/{mode.name}?{kept}",
        "setup": values,
        "view": None,
        "problems": [problem.as_json() for problem in problems],
    }
