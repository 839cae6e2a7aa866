"""What is public stays: links with their dice and keys, Python names, and the command's flags.

The files in `promises/` may only grow. A promised object may gain keys, and a sentence ("...")
may be reworded. Of a long list of objects, only the first are written down.
"""

import importlib
import inspect
import json
import re
from pathlib import Path

import pytest

from pyengine import forecast, resolve
from pyengine.cli import COMMANDS, main
from pyengine.links import grammar
from pyengine.links.registry import MODES, mode_named

RULES = re.compile(r"pyengine\.[a-z]+(?=\.)")
FILES = [
    json.loads(path.read_text(encoding="utf-8"))
    for path in sorted(Path(__file__).with_name("promises").glob("*.json"))
]
PROMISES = {
    kind: {key: value for file in FILES for key, value in file.get(kind, {}).items()}
    for kind in ("links", "flags")
}
NAMES = [pair for file in FILES for pair in file.get("names", {}).items()]
PACKAGES = {"pyengine", *(found[0] for name, _ in NAMES if (found := RULES.match(name)))}


def as_promised(actual, promised):
    """`actual`, cut down to the parts that `promised` speaks of."""
    if isinstance(promised, dict) and isinstance(actual, dict):
        return {key: as_promised(actual[key], promised[key]) for key in promised if key in actual}
    if isinstance(promised, list) and isinstance(actual, list) and promised[-1:] == ["..."]:
        return [*map(as_promised, actual, promised[:-1]), "..."]
    return "..." if promised == "..." and isinstance(actual, str) else actual


def arguments(function):
    """Each argument's name. An optional one ends in "=", and its default if that is plain."""
    found = []
    for name, argument in inspect.signature(function).parameters.items():
        default = repr(argument.default) if type(argument.default) in (int, str, bool) else ""
        found.append(name if argument.default is argument.empty else f"{name}={default}")
    return found


def public_names():
    """Every public name, with its arguments if it can be called."""
    names = {}
    for package in map(importlib.import_module, PACKAGES):
        for name in package.__all__:
            thing, path = getattr(package, name), f"{package.__name__}.{name}"
            names[path] = (
                arguments(thing) if inspect.isfunction(thing) or inspect.isclass(thing) else []
            )
            members = vars(thing).items() if inspect.isclass(thing) else ()
            for member, value in members:
                if not member.startswith("_") and inspect.isfunction(value):
                    names[f"{path}.{member}"] = arguments(value)[1:]
                elif not member.startswith("_") and isinstance(value, property):
                    names[f"{path}.{member}"] = []
    return names


@pytest.mark.parametrize("link", PROMISES["links"], ids=lambda link: link[:60])
def test_a_link_keeps_its_form_dice_result_and_odds(link):
    promised = PROMISES["links"][link]
    actual = {"result": resolve(link), "odds": forecast(link) if "odds" in promised else None}
    assert actual["result"]["link"] == promised["result"].get("link", link)
    assert as_promised(actual, promised) == promised


@pytest.mark.parametrize("name", MODES)
def test_every_parameter_and_choice_has_a_frozen_link(name):
    pairs = {
        pair
        for parts in map(grammar.split, PROMISES["links"])
        if parts.mode == name
        for pair in parts.pairs
    }
    for param in mode_named(name).params:
        assert param.name in dict(pairs)
        choices = [choice for choice in getattr(param, "choices", ()) if choice != param.default]
        assert {(param.name, choice) for choice in choices} <= pairs


def test_python_names_keep_their_arguments_and_new_ones_are_optional():
    names = public_names()
    assert set(names) == set(dict(NAMES))
    for name, promised in NAMES:
        for now, then in zip(names[name][: len(promised)], promised, strict=True):
            assert now == then or now.partition("=")[0] == then, name
        assert all("=" in argument for argument in names[name][len(promised) :]), name


@pytest.mark.parametrize("command", {**COMMANDS, **PROMISES["flags"]})
def test_the_command_keeps_its_flags(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    assert set(re.findall(r"--[a-z]+", capsys.readouterr().out)) == set(PROMISES["flags"][command])
