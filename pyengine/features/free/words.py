"""Free dice in words."""

from fractions import Fraction
from itertools import groupby
from math import inf, sqrt

from pyengine.distribution import Distribution
from pyengine.explain.chances import Figure, OddsView, figure, note
from pyengine.explain.explanation import DieView, Explanation, HandView, Step, spaced, step
from pyengine.explain.spread import two_places, usual_range, variance
from pyengine.free import EXPLOSION_DEPTH, DiceTerm, Die, Formula, FormulaResult, TermResult
from pyengine.words import counted, signed

DEPTH_NOTE = (
    f"A die that shows its top face is thrown again and adds to itself, up to {EXPLOSION_DEPTH} "
    "more times."
)
_MOST_BARS = 24


def setting(formula: Formula) -> str:
    return formula.text.replace("-", "−")


def term_name(term: DiceTerm) -> str:
    return "−" * (term.sign < 0) + term.text


def tell(formula: Formula, result: FormulaResult) -> Explanation:
    steps = [each for rolled in result.terms for each in _term_steps(rolled)]
    values = iter(rolled.term.sign * rolled.value for rolled in result.terms)
    first, *rest = [term if isinstance(term, int) else next(values) for term in formula.terms]
    sums = signed(first) + "".join(f" {'−' if part < 0 else '+'} {abs(part)}" for part in rest)
    total = signed(result.total)
    steps.append(step(f"The total is {sums} = {total}." if rest else f"The total is {total}."))
    dice = ", then ".join(_faces(rolled.dice) for rolled in result.terms) or "no dice"
    hands = [_hand(rolled) for rolled in result.terms]
    return Explanation(f"Total {total}", "plain", dice, steps, hands, str(result.total))


def _faces(dice: tuple[Die, ...]) -> str:
    return " ".join("+".join(map(str, die.faces)) for die in dice)


def _term_steps(rolled: TermResult) -> list[Step]:
    term, dice = rolled.term, rolled.dice
    kept = [die.value for die in dice if die.kept]
    steps = [step(f"{term.text} throws {spaced(die.faces[0] for die in dice)}.")]
    if exploded := [die for die in dice if len(die.faces) > 1]:
        sums = ", ".join(f"{_faces((die,))} = {die.value}" for die in exploded)
        steps.append(step(f"{DEPTH_NOTE} That makes {sums}."))
    if term.keep < term.count:
        which = ("lowest" if term.lowest else "highest") + f" {term.keep}" * (term.keep > 1)
        steps.append(step(f"It keeps the {which}: {spaced(kept)}."))
    if term.above is not None:
        count = counted(rolled.value, "die is", "dice are") if rolled.value else "No die is"
        steps.append(step(f"{count} above {term.above}, which counts {rolled.value}."))
    elif len(kept) > 1:
        steps.append(step(f"They add up to {rolled.value}."))
    return steps


def _hand(rolled: TermResult) -> HandView:
    term = rolled.term
    views: list[DieView] = []
    for die in rolled.dice:
        mark = "plain" if term.above is None else "success" if term.worth(die.value) else "miss"
        for throw, face in enumerate(die.faces):
            shown = "discarded" if not die.kept else "extra" if throw else mark
            view: DieView = {"face": face, "mark": shown, "six": False, "sides": term.sides}
            views.append(view)
    comes_to = f"= {rolled.value}" if term.above is None else f"{rolled.value} above {term.above}"
    return {"name": term_name(term), "dice": views, "note": comes_to, "tone": "plain"}


def odds_view(formula: Formula, odds: Distribution[int]) -> OddsView:
    """`extra["tops"]` has the highest total of each bar, since a bar may hold several."""
    groups = _groups(odds)
    facts = {
        "Lowest": signed(min(odds.weights)),
        "Mean": two_places(odds.mean()),
        "Spread": two_places(sqrt(variance(odds))),
        "Highest": signed(max(odds.weights)),
    }
    text = "Totals run from {Lowest} to {Highest}. The mean is {Mean}, and the spread "
    notes = [note(text.format_map(facts) + f"(standard deviation) is {facts['Spread']}.")]
    if any(term.explodes for term in formula.dice_terms):
        notes.append(note(DEPTH_NOTE))
    return {
        "headline": [],
        "charts": [{"title": "Total", "bars": [_bar(totals, odds) for totals in groups]}],
        "notes": notes,
        "extra": {"facts": facts, "tops": [totals[-1] for totals in groups]},
    }


def _bar(totals: list[int], odds: Distribution[int]) -> Figure:
    chance = Fraction(sum(odds.weights[total] for total in totals), odds.total)
    if len(totals) == 1:
        return figure(signed(totals[0]), chance, "plain", str(totals[0]))
    return figure(f"{signed(totals[0])} to {signed(totals[-1])}", chance, "plain")


def _groups(odds: Distribution[int]) -> list[list[int]]:
    """The totals of each bar: one each if they fit, else equal runs between two rare ends."""
    totals = sorted(odds.weights)
    if len(totals) <= _MOST_BARS:
        return [[total] for total in totals]
    low, high = usual_range(odds)
    width = (high - low) // (_MOST_BARS - 2) + 1
    runs = groupby(totals, lambda total: inf if total > high else max((total - low) // width, -1))
    return [list(run) for _, run in runs]
