"""The depletion field, put into words."""

from collections.abc import Mapping
from fractions import Fraction

from pyengine.field import Deposit, Survey, Tuning, Wear, ledger
from pyengine.field.depletion import Rules
from pyengine.field.tuning import DEFAULT_TUNING, SPANS
from pyengine.words import counted, listed, signed

DIALS = {
    "thin": ("Look", "Plants thin by", "%"),
    "wilt": ("Look", "Plants wilt by", "%"),
    "drain": ("Look", "Colour drains by", "%"),
    "crack": ("Look", "Minerals crack by", "%"),
    "early": ("Look", "Wear shows late (−) or early (+)", ""),
    "strokes": ("Mining", "Strokes to empty an average object", ""),
    "harvest": ("Mining", "Gathered by a stroke", ""),
    "energy": ("Mining", "Energy for a stroke", ""),
    "clear": ("Husks", "Strokes to clear a husk", ""),
    "scrap": ("Husks", "A husk’s yield, against the living object’s", "%"),
    "watch": ("Husks", "Husks that one drone watches", ""),
}
"""The group, label and unit of each number in a `Tuning`."""

RULES_IN_WORDS: dict[Rules, str] = {
    "proposal": "An object shows what it has left, then stays as a husk that is costly to clear.",
    "original": "An object looks whole until it vanishes. Point at it to see what is left.",
}
DRONES_IN_WORDS = "Guardian drones gather where husks stand, so clearing them hides your tracks."


def amount(number: Fraction | int) -> str:
    """A yield, which is always a whole number of hundredths: "1,203.6"."""
    whole, hundredths = divmod(round(number * 100), 100)
    return f"{whole:,}" + f".{hundredths:02}".rstrip(".0")


def percent(share: float) -> str:
    return f"{round(share * 100)}%"


def name(index: int, deposit: Deposit) -> str:
    return f"{deposit.species.capitalize()} {index}"


def condition(wear: Wear) -> str:
    if wear.state == "alive":
        return f"{percent(wear.remaining)} left" if wear.hits else "whole"
    if wear.state == "husk":
        return f"a husk, {percent(wear.cleared)} cleared" if wear.cleared else "a husk"
    return "cleared away" if wear.cleared else "gone"


def summary(survey: Survey) -> str:
    if not survey.energy:
        plants = sum(deposit.kind == "flora" for deposit in survey.field.deposits)
        minerals = len(survey.objects) - plants
        return f"An untouched field of {plants} plants and {minerals} minerals."
    traces = []
    if husks := survey.count("husk"):
        traces.append(f"{counted(husks, 'husk')} watched by {counted(len(survey.drones), 'drone')}")
    if gone := survey.count("gone"):
        traces.append(f"{counted(gone, 'object')} gone")
    haul = f"Gathered {amount(survey.gathered)} for {survey.energy:,} energy"
    return f"{haul}, with {listed(traces)}." if traces else f"{haul}."


def steps(
    survey: Survey, strokes: Mapping[int, int], tuning: Tuning, rules: Rules
) -> list[tuple[str, bool]]:
    """Each step's text, and whether it is our ruling and not the author's."""
    whose = "Wayne Imlach’s proposal" if rules == "proposal" else "The original rules"
    said = [(f"{whose}. {RULES_IN_WORDS[rules]}", False), (_prices(tuning, rules), True)]
    tuned = [
        f"{dial} {signed(getattr(tuning, dial))}"
        for dial in SPANS
        if getattr(tuning, dial) != getattr(DEFAULT_TUNING, dial)
    ]
    if tuned:
        said.append((f"This field is tuned: {listed(tuned)}.", False))
    said += [(_mined(survey, index, count), False) for index, count in strokes.items()]
    if survey.drones:
        drones = counted(len(survey.drones), "guardian drone")
        said.append((f"The husks draw {drones}; clearing them hides your tracks.", True))
    return said


def _prices(tuning: Tuning, rules: Rules) -> str:
    text = (
        f"A stroke gathers {tuning.harvest} for {tuning.energy} energy, "
        f"and {tuning.strokes} empty an average object."
    )
    if rules == "proposal":
        text += f" Its husk takes {tuning.clear} more, and yields {tuning.scrap}% as much."
    return text


def _mined(survey: Survey, index: int, strokes: int) -> str:
    deposit, wear = survey.field.deposits[index], survey.objects[index]
    text = (
        f"{name(index, deposit)}, a {'plant' if deposit.kind == 'flora' else 'mineral'}, gives "
        f"{amount(wear.gathered)} in {counted(wear.hits, 'stroke')} and "
        f"{'has' if wear.state == 'alive' else 'is'} {condition(wear)}"
    )
    if wear.state != "gone":
        text += f": {_appearance(wear)}"
    if misses := strokes - wear.hits:
        text += f"; {counted(misses, 'more stroke misses', 'more strokes miss')}"
    return text + "."


def _appearance(wear: Wear) -> str:
    look = wear.look
    signs = [
        f"{percent(share)} {word}"
        for share, word in (
            (1 - look.saturation, "faded"),
            (1 - look.width, "thinner"),
            (look.damage, "cracked"),
        )
        if share
    ]
    return listed(signs) or "it looks whole"


def verdict(tuning: Tuning, size: int) -> str:
    """Clearing a husk, weighed against spending the same energy on a living object."""
    clearing = ledger(tuning, size)[1]
    return (
        f"Clearing its husk costs {clearing.energy:,} energy and yields "
        f"{amount(clearing.gathered)}. Spent on living objects, that energy gathers "
        f"{clearing.strokes * tuning.harvest:,}."
    )
