"""What every dice mode shares: where its dice come from, and the shape of its result."""

from collections.abc import Sequence

from pyengine.dice import Throw
from pyengine.errors import InputError
from pyengine.explain.explanation import Explanation
from pyengine.explain.house_rules import house_rules
from pyengine.limits import Span
from pyengine.links.mode import Values, headed
from pyengine.links.params import Json, Numbers, Text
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
    rolled: tuple[Json, Explanation] | None,
    own_rules: Sequence[str] = (),
) -> Json:
    """A dice mode's result. `slots` says how many real dice each participant throws at first."""
    rules = [*house_rules(values), *own_rules]
    roll, explanation = rolled or (None, None)
    by_hand = bool(values["dice"])
    summary = f"{title}, {setting}"
    if rules:
        summary += f" (house rule{'s' * (len(rules) > 1)}: {listed(rules)})"
    if explanation and explanation.dice:
        how = "real dice entered by hand as" if by_hand else "rolled"
        summary += f", {how} {explanation.dice}: {explanation.verdict}."
    else:
        summary += ", not yet rolled."
    return {
        "summary": printable(headed(values, summary)),
        "steps": explanation.steps if explanation else [],
        "roll": roll,
        "title": title,
        "setting": setting,
        "house_rules": rules,
        "setup": values,
        "slots": [{"name": name, "count": count} for name, count in slots],
        "source": ("hand" if by_hand else "seed") if explanation else None,
        "verdict": explanation.verdict if explanation else None,
        "tone": explanation.tone if explanation else None,
        "thrown": explanation.dice if explanation else None,
        "hands": explanation.hands if explanation else [],
        "bar": explanation.bar if explanation else None,
        **(explanation.extra if explanation else {}),
    }
