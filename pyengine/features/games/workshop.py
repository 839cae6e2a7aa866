"""What the workshop shows of a draft: its mistake, its odds, and how they compare."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from typing import TypedDict

from pyengine import progress
from pyengine.errors import InputError
from pyengine.explain.chances import Figure
from pyengine.features.games.description import InputView, input_view
from pyengine.features.games.form import Form, form_of
from pyengine.features.games.mode import link_to
from pyengine.features.games.words import outcome_figures, setting_words
from pyengine.games import Mistake, Rules, SetUp, read_rules
from pyengine.games.file import LONGEST_FILE, read_toml, tidy
from pyengine.games.review import remarks
from pyengine.games.rules import Setting
from pyengine.limits import CHAT_LENGTH

_MOST_SETTINGS = 101
Trial = Mapping[str, int | str]
"""The inputs at which a designer is trying a draft. Any that no longer fits has its default."""


class MistakeView(TypedDict):
    message: str
    line: int | None
    section: str
    position: int
    key: str


class Chances(TypedDict):
    """Each outcome's chance, and the same in the original. `why` says why there are none."""

    now: list[Figure]
    before: list[Figure]
    why: str


class Draft(TypedDict):
    """`form` is None if the file is not TOML, and `link` while the game cannot be played."""

    mistake: MistakeView | None
    form: Form | None
    link: str | None
    inputs: list[InputView]
    settings: dict[str, int | str]
    chances: Chances | None
    notes: list[str]


class SweepRow(Chances):
    """`tried` marks the row of the setting that is being tried."""

    label: str
    tried: bool


class Sweep(TypedDict):
    """The chances across one input. `note` says if that is only part of its range."""

    across: str
    title: str
    rows: list[SweepRow]
    note: str


def draft(text: str, original: str, trial: dict[str, int | str]) -> Draft:
    found = Draft(
        mistake=None, form=None, link=None, inputs=[], settings={}, chances=None, notes=[]
    )
    setup = None
    try:
        setup = _set_up(read_rules(text), trial)
        found["inputs"] = list(map(input_view, setup.rules.inputs))
        found["settings"] = dict(setup.inputs)
        found["link"] = link = link_to(setup.rules)
        found["notes"] = link_remarks(link)
    except Mistake as mistake:
        found["mistake"] = _mistake_view(mistake)
    except InputError as too_long:
        found["notes"] = [too_long.message]
    if setup:
        found["chances"] = _chances(setup, original)
        if isinstance(fault := _odds(setup.rules, _key(setup)), Mistake):
            found["mistake"] = _mistake_view(fault)
    if len(text) <= 2 * LONGEST_FILE:
        with suppress(Mistake):
            found["form"] = form_of(read_toml(tidy(text)), setup)
    return found


def sweep(text: str, original: str, trial: dict[str, int | str], across: str) -> Sweep | None:
    """Neighbours with the same chances share a row. With no such input, it takes the first."""
    setup = _set_up(read_rules(text), trial)
    inputs = sorted(setup.rules.inputs, key=lambda each: each.name != across)
    if not inputs:
        return None
    given = inputs[0]
    settings = _around(given.settings, setup.inputs[given.name])
    each = []
    for at, setting in enumerate(settings):
        with progress.part(at, len(settings)):
            varied = SetUp(setup.rules, {**setup.inputs, given.name: setting})
            each.append((setting_words(setting), _chances(varied, original)))
    rows: list[SweepRow] = []
    for _, run in groupby(each, lambda row: row[1] if given.span else row):
        alike = list(run)
        labels, chances = [label for label, _ in alike], alike[0][1]
        label = f"{labels[0]} to {labels[-1]}" if labels[1:] else labels[0]
        tried = setting_words(setup.inputs[given.name]) in labels
        rows.append(SweepRow(**chances, label=label, tried=tried))
    cut = len(settings) < len(given.settings)
    note = f"These are the {len(settings)} settings nearest the one being tried." * cut
    return {"across": given.name, "title": given.title, "rows": rows, "note": note}


def review(text: str) -> list[str]:
    return remarks(read_rules(text))


def link_remarks(link: str) -> list[str]:
    long = f"Its link has {len(link):,} characters, and a chat message holds {CHAT_LENGTH:,}."
    return [f"{long} Share the file there."] * (len(link) > CHAT_LENGTH)


def _around(settings: Sequence[Setting], setting: Setting) -> Sequence[Setting]:
    middle = settings.index(setting) if setting in settings else 0
    first = max(min(middle - _MOST_SETTINGS // 2, len(settings) - _MOST_SETTINGS), 0)
    return settings[first : first + _MOST_SETTINGS]


def _set_up(rules: Rules, trial: Trial) -> SetUp:
    fitting = {}
    for each in rules.inputs:
        with suppress(InputError, KeyError):
            fitting[each.name] = each.checked(trial[each.name])
    return SetUp(rules, fitting)


def _key(setup: SetUp) -> tuple[tuple[str, Setting], ...]:
    return tuple(setup.inputs.items())


@lru_cache(maxsize=512)
def _odds(rules: Rules, inputs: tuple[tuple[str, Setting], ...]) -> list[Figure] | InputError:
    try:
        return outcome_figures(rules, SetUp(rules, dict(inputs)).odds())
    except InputError as problem:
        return problem


def _chances(setup: SetUp, original: str) -> Chances:
    now = _odds(setup.rules, _key(setup))
    if isinstance(now, InputError):
        return {"now": [], "before": [], "why": now.message}
    return {"now": now, "before": _before(setup, original), "why": ""}


def _before(setup: SetUp, original: str) -> list[Figure]:
    """Nothing if the draft is still the original, or if that has no odds with these inputs."""
    try:
        rules = read_rules(original)
        shared = {each.name for each in rules.inputs} & setup.inputs.keys()
        earlier = SetUp(rules, {name: setup.inputs[name] for name in shared})
    except InputError:
        return []
    before = [] if rules == setup.rules else _odds(rules, _key(earlier))
    return [] if isinstance(before, InputError) else before


def _mistake_view(mistake: Mistake) -> MistakeView:
    section, position, key = mistake.place
    return MistakeView(
        message=mistake.message, line=mistake.line, section=section, position=position, key=key
    )
