"""What every dice mode shares: where its dice come from, and the shape of its result."""

from collections.abc import Sequence

from pyengine.app.mode import Values, headed
from pyengine.app.params import Json, Numbers, Text
from pyengine.dice import Throw
from pyengine.errors import InputError
from pyengine.explain.house_rules import house_rules
from pyengine.explain.telling import Telling
from pyengine.limits import Span
from pyengine.words import listed, printable

SEED = Text("seed")
DICE = Numbers("dice", Span(1, 6))


def throw_of(values: Values) -> Throw | None:
    """The link's seed or its real dice, or None for a set-up."""
    if values["seed"] and values["dice"]:
        message = "dice and seed cannot both be given: dice are real dice, in place of a seed."
        raise InputError("dice", "conflict", message)
    throw: Throw | None = values["seed"] or values["dice"]
    return throw


def answer(
    values: Values,
    title: str,
    setting: str,
    slots: Sequence[tuple[str, int]],
    rolled: tuple[Json, Telling] | None,
    own_rules: Sequence[str] = (),
) -> Json:
    """A dice mode's result. `slots` says how many real dice each participant throws at first."""
    rules = [*house_rules(values), *own_rules]
    roll, telling = rolled or (None, None)
    by_hand = bool(values["dice"])
    summary = f"{title}, {setting}"
    if rules:
        summary += f" (house rule{'s' * (len(rules) > 1)}: {listed(rules)})"
    if telling and telling.dice:
        how = "real dice entered by hand as" if by_hand else "rolled"
        summary += f", {how} {telling.dice}: {telling.verdict}."
    else:
        summary += ", not yet rolled."
    return {
        "summary": printable(headed(values, summary)),
        "steps": telling.steps if telling else [],
        "roll": roll,
        "title": title,
        "setting": setting,
        "house_rules": rules,
        "setup": values,
        "slots": [{"name": name, "count": count} for name, count in slots],
        "source": ("hand" if by_hand else "seed") if telling else None,
        "verdict": telling.verdict if telling else None,
        "tone": telling.tone if telling else None,
        "thrown": telling.dice if telling else None,
        "hands": telling.hands if telling else [],
        "bar": telling.bar if telling else None,
        **(telling.extra if telling else {}),
    }
