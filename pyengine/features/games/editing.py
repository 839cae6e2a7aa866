"""The workshop's controls, as changes to a game's file that keep its comments and layout."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count, pairwise
from typing import Any, Literal, TypedDict

from pyengine.errors import InputError
from pyengine.features.games.edges import Edge, edge_in, reach
from pyengine.games import SetUp, read_rules
from pyengine.games.file import read_toml, tidy
from pyengine.games.mistakes import Place
from pyengine.words import quote

PLAIN_DICE = re.compile(r"^(\d{0,9})[dD](\d{1,9})")
_ENTRY = re.compile(r"""^(?:[ \t]*#.*\n)*[ \t]*\[\[\s*["']?(\w+)""", re.MULTILINE)
_COLUMN = "column"


class Edit(TypedDict, total=False):
    """One use of a control. `section`, `position` and `key` say where, as a `Place` does."""

    kind: Literal["set", "dice", "edge", "band", "remove", "choice", "label", "column", "bonus"]
    section: str
    position: int
    key: str
    value: int | str | None


class _File:
    """A file's text, cut where each entry starts, with the comments above it."""

    def __init__(self, text: str) -> None:
        self.data = read_toml(text)
        found = list(_ENTRY.finditer(text))
        self._sections = ["", *(entry[1] for entry in found)]
        cuts = [0, *(entry.start() for entry in found), len(text)]
        self._blocks = [text[start:end] for start, end in pairwise(cuts)]

    @property
    def text(self) -> str:
        return "".join(self._blocks)

    def _blocks_of(self, section: str) -> list[int]:
        return [at for at, name in enumerate(self._sections) if name == section]

    @contextmanager
    def entry(self, section: str = "", position: int = 0) -> Iterator[Any]:
        """One entry to change, or the top level."""
        import tomlkit  # Only the workshop's controls need it.

        blocks = self._blocks_of(section)
        at = blocks[position] if blocks else 0
        body = self._blocks[at].rstrip()
        document: Any = tomlkit.parse(body + "\n")
        yield document[section][0 if blocks else position] if section else document
        gap = self._blocks[at][len(body) :] if body else "\n\n"
        self._blocks[at] = tomlkit.dumps(document).strip("\n") + gap

    def set(self, place: Place, value: object) -> None:
        with self.entry(place.section, place.position) as entry:
            if value is None:
                entry.pop(place.key, None)
            else:
                entry[place.key] = value

    def insert(self, section: str, position: int, lines: str) -> None:
        """A new entry, before the one at `position`; or if there is none, before the hands."""
        if self.data.get(section):
            self._headed(section)
        at = (self._blocks_of(section)[position:] or self._headed("hands"))[0]
        self._blocks.insert(at, f"[[{section}]]\n{lines}\n\n")
        self._sections.insert(at, section)

    def remove(self, section: str, position: int) -> None:
        at = self._headed(section)[position]
        del self._blocks[at], self._sections[at]

    def _headed(self, section: str) -> list[int]:
        if not (blocks := self._blocks_of(section)):
            raise _cannot(f"Its {section} are not under [[{section}]] headings")
        return blocks


def edited(text: str, edit: Edit) -> str:
    from tomlkit.exceptions import TOMLKitError

    file, kind, value = _File(tidy(text)), edit["kind"], edit.get("value")
    place = Place(edit.get("section", ""), edit.get("position", 0), edit.get("key", ""))
    try:
        if kind == "set":
            file.set(place, value)
        elif kind == "dice":
            _set_dice(file, place, value)
        elif kind == "edge":
            _move_edge(file, place.position, value)
        elif kind == "band":
            _add_band(file, place.position)
        elif kind == "remove":
            _remove_outcome(file, place.position)
        elif kind in ("choice", "label"):
            _change_choice(file, place, value, relabel=kind == "label")
        elif kind == "column":
            _add_column(file)
        else:
            _add_bonus(file)
    except (TOMLKitError, LookupError):
        raise _cannot("The controls cannot find that part") from None
    return file.text


def _cannot(why: str) -> InputError:
    return InputError("rules", "by-hand", f"{why}, so make this change in the file.")


def _whole(value: object) -> int:
    if not isinstance(value, int):
        message = f"That takes a whole number, not {quote(str(value))}."
        raise InputError("rules", "format", message)
    return value


def _unused(name: str, taken: list[str], joint: str = " ") -> str:
    names = (f"{name}{joint}{number}" if number > 1 else name for number in count(1))
    return next(each for each in names if each not in taken)


def _set_dice(file: _File, place: Place, number: object) -> None:
    """The key is "count" or "sides"."""
    dice = rf"{_whole(number)}d\g<2>" if place.key == "count" else rf"\g<1>d{_whole(number)}"
    formula = file.data["hands"][place.position]["formula"]
    file.set(place._replace(key="formula"), PLAIN_DICE.sub(dice, formula))


def _edges(file: _File) -> list[Edge | None]:
    read_rules(file.text)
    return [edge_in(entry.get("when", "1")) for entry in file.data["outcomes"]]


def _move_edge(file: _File, position: int, number: object) -> None:
    if not (edge := _edges(file)[position]):
        raise _cannot("That outcome has no edge")
    file.set(Place("outcomes", position, "when"), edge._replace(number=_whole(number)).when)


def _add_band(file: _File, position: int) -> None:
    """Take the first part of an outcome's band for a new one."""
    edges, setup = _edges(file), SetUp(read_rules(file.text))
    own, earlier = edges[position], edges[position - 1] if position else None
    model = own or earlier
    if model:
        low, high = reach(setup, position if own else position - 1, model)
        start, end = (low, high - 1) if model.rising else (high, low + 1)
        if earlier and earlier[1:3] == model[1:3]:
            start = earlier.number
        end = own.number if own else end
        # Halfway, and at least one step in.
        number = start + max(abs(end - start) // 2, 1) * (1 if model.rising else -1)
        when = model._replace(number=number).test
    else:
        when = f"score >= {round(setup.scores().mean())}"
    name = _unused("New band", [entry["name"] for entry in file.data["outcomes"]])
    file.insert("outcomes", position, f'name = "{name}"\nwhen = "{when}"\ntone = "partial"')


def _remove_outcome(file: _File, position: int) -> None:
    if 0 < position == len(file.data["outcomes"]) - 1:
        file.set(Place("outcomes", position - 1, "when"), None)
    file.remove("outcomes", position)


def _change_choice(file: _File, place: Place, value: object, *, relabel: bool) -> None:
    """The key is the choice's label. Its number changes, or its label; None takes it out."""
    given = file.data["inputs"][place.position]
    choices = dict(given["choices"])
    if relabel and value != place.key and value in choices:
        raise InputError("rules", "repeated", f"There is a choice {quote(str(value))} already.")
    if value is None:
        del choices[place.key]
    elif relabel:
        choices = {value if label == place.key else label: n for label, n in choices.items()}
    else:
        choices[place.key] = _whole(value)
    file.set(place._replace(key="choices"), _inline(choices))
    if given.get("default") == place.key and (relabel or value is None):
        file.set(place._replace(key="default"), value)


def _inline(choices: dict[Any, int]) -> object:
    import tomlkit

    pairs = (f"{tomlkit.key(str(label)).as_string()} = {n}" for label, n in choices.items())
    return tomlkit.value(f"{{ {', '.join(pairs)} }}")


def _add_column(file: _File) -> None:
    """A column is a choice whose number moves the edges of the bands."""
    edges, inputs = _edges(file), file.data.get("inputs", [])
    for position, given in enumerate(inputs):
        if given["name"] == _COLUMN and "choices" in given:
            lower, top = sorted([min(given["choices"].values()), *given["choices"].values()])[-2:]
            label = _unused("New column", list(given["choices"]))
            place = Place("inputs", position, label)
            return _change_choice(file, place, top + max(top - lower, 1), relabel=False)
    subjects = [edge.subject for edge in edges if edge]
    if not subjects:
        raise InputError("rules", "no-bands", "A column moves the bands, so add a band first.")
    name = _unused(_COLUMN, _names(file), "")
    for position, edge in enumerate(edges):
        if edge and edge.subject == subjects[-1]:
            moved = edge._replace(offset=f"{edge.offset} + {name}" if edge.offset else name)
            moved = moved._replace(offset_first=bool(edge.offset))
            file.set(Place("outcomes", position, "when"), moved.when)
    choices = "choices = { Standard = 0, Hard = 1 }"
    return file.insert("inputs", len(inputs), f'name = "{name}"\n{choices}')


def _add_bonus(file: _File) -> None:
    """A number that the player adds to the score."""
    read_rules(file.text)
    name = _unused("bonus", _names(file), "")
    score = file.data.get("score", file.data["hands"][0]["name"])
    if re.search(r"\b(?:and|or|not)\b|[<>=]", score):
        score = f"({score})"
    file.set(Place(key="score"), f"{score} + {name}")
    file.insert("inputs", len(file.data.get("inputs", [])), f'name = "{name}"\nlow = -5\nhigh = 5')


def _names(file: _File) -> list[str]:
    return [entry["name"] for entry in (*file.data.get("inputs", []), *file.data["hands"])]
