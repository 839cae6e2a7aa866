"""A roll of free dice in words."""

import re
from collections.abc import Iterator, Sequence

from pyengine.explain.explanation import DieView, Explanation, HandView, spaced, step
from pyengine.features.free.reading import SIGNS, comparison_words, selection_words
from pyengine.free import EXPLOSION_DEPTH, DiceTerm, Die, FormulaResult, TermResult
from pyengine.free.terms import COMPARE, KEEP_ALL
from pyengine.free.tree import Constant, Group, Operation, Part, Rolled
from pyengine.words import counted, printable, signed

DEPTH_NOTE = (
    f"A die that shows its top face is thrown again and adds to itself, up to {EXPLOSION_DEPTH} "
    "more times."
)
FATE_FACES = ["−", "0", "+"]
_MOST_REROLLS_SHOWN = 5
_OUTSIDE_LABELS = re.compile(r"(\[[^\]]*\])|#(.*)|(?<![a-z])df(?![<>=\d])|-")


def written(text: str) -> str:
    """A formula as it is shown: with real minus signs, and dF."""

    def shown(found: re.Match[str]) -> str:
        return found[1] or (f" # {found[2]}" if found[2] else "−" if found[0] == "-" else "dF")

    return printable(_OUTSIDE_LABELS.sub(shown, text))


def term_name(term: DiceTerm) -> str:
    return "−" * (term.sign < 0) + _labelled(written(term.text), term.label)


def _labelled(text: str, label: str) -> str:
    return f"{text} [{printable(label)}]" if label else text


def tell(result: FormulaResult, remarks: Sequence[str]) -> Explanation:
    assert result.working
    lines = [*dice_lines(result.working), total_line(result.working, "The total"), *remarks]
    steps = list(map(step, lines))
    hands = [hand_view(rolled) for rolled in result.terms]
    verdict = f"Total {signed(result.total)}"
    return Explanation(verdict, "plain", thrown(result.terms), steps, hands, str(result.total))


def thrown(terms: Sequence[TermResult]) -> str:
    each = [" ".join(_faces(each.term, die) for die in each.dice) for each in terms if each.dice]
    return ", then ".join(each) or "no dice"


def _shows(term: DiceTerm, face: int) -> str:
    return signed(term.faces[face - 1])


def _faces(term: DiceTerm, die: Die) -> str:
    before = [_shows(term, face) for face in die.rerolled[:_MOST_REROLLS_SHOWN]]
    before += "…" * (len(die.rerolled) > _MOST_REROLLS_SHOWN)
    return "→".join([*before, "+".join(_shows(term, face) for face in die.faces)])


def dice_lines(rolled: Rolled, *, summed: bool = True) -> list[str]:
    """What became of the dice. Where their sum does not matter, it is not `summed`."""
    lines = [line for each in rolled.terms if each.dice for line in _term_lines(each, summed)]
    return [*lines, *_group_lines(rolled)]


def total_line(rolled: Rolled, name: str) -> str:
    sums, total = _sums(rolled), signed(rolled.total)
    if _is_test(rolled.part):
        return f"{name} is {total}, because {sums} is {'true' if rolled.total else 'false'}."
    return f"{name} is {total}." if sums == total else f"{name} is {sums} = {total}."


def _is_test(part: Part) -> bool:
    return isinstance(part, Operation) and part.symbol in COMPARE


def _term_lines(rolled: TermResult, summed: bool) -> Iterator[str]:
    term, dice = rolled.term, rolled.dice
    first = (_shows(term, (*die.rerolled, *die.faces)[0]) for die in dice if not die.added)
    yield f"{_labelled(written(term.text), term.label)} throws {' '.join(first)}."
    if term.reroll and (again := [_faces(term, die) for die in dice if die.rerolled]):
        yield f"A die that is {comparison_words(term.reroll)} is thrown again: {', '.join(again)}."
    if exploded := [die for die in dice if len(die.faces) > 1]:
        sums = (f"{_faces(term, Die(die.faces))} = {signed(_sum(term, die))}" for die in exploded)
        yield f"{DEPTH_NOTE} That makes {', '.join(sums)}."
    if term.adds and (added := [_faces(term, die) for die in dice if die.added]):
        yield f"Each {comparison_words(term.adds)} adds a new die: {' '.join(added)}."
    for die in dice:
        if die.value != _sum(term, die):
            yield f"A die of {signed(_sum(term, die))} counts as {signed(die.value)}."
    kept = [die.value for die in dice if die.kept]
    if len(kept) < len(dice):
        left = ": " if not term.selection.drop else ", which leaves "
        yield f"It {selection_words(term.selection, 's')}{left}{spaced(kept) or 'none'}."
    if term.success:
        counts = _passing(sum(map(term.success.holds, kept)), comparison_words(term.success))
        if term.failure:
            failed = _passing(sum(map(term.failure.holds, kept)), comparison_words(term.failure))
            counts += f" and {failed.lower()}"
        yield f"{counts}, which counts {signed(rolled.value)}."
    elif len(kept) > 1 and summed:
        yield f"They add up to {signed(rolled.value)}."


def _sum(term: DiceTerm, die: Die) -> int:
    return sum(term.faces[face - 1] for face in die.faces)


def _passing(count: int, test: str) -> str:
    return f"{counted(count, 'die is', 'dice are') if count else 'No die is'} {test}"


def _group_lines(rolled: Rolled) -> Iterator[str]:
    for inner in rolled.inside:
        yield from _group_lines(inner)
    if isinstance(rolled.part, Group) and rolled.part.selection != KEEP_ALL:
        totals = spaced(inner.total for inner in rolled.inside)
        selects = selection_words(rolled.part.selection, "s")
        yield f"Of the totals {totals} it {selects}, which makes {signed(rolled.total)}."


def _sums(rolled: Rolled) -> str:
    """The arithmetic, with each term's dice already added up."""
    part = rolled.part
    if isinstance(part, Operation):
        left, right = map(_sums, rolled.inside)
        if part.symbol == "+" and right.startswith("−") and not rolled.inside[1].inside:
            return f"{left} − {right[1:]}"
        return f"{left} {SIGNS[part.symbol]} {right}"
    if isinstance(part, Group) and part.selection == KEEP_ALL:
        inner = " + ".join(map(_sums, rolled.inside))
        return _labelled(f"({inner})" if " " in inner else inner, part.label)
    label = part.label if isinstance(part, Constant | Group) else ""
    return _labelled(signed(rolled.total), label)


def hand_view(rolled: TermResult) -> HandView:
    term = rolled.term
    views = [view for die in rolled.dice for view in die_views(rolled, die)]
    if not rolled.kept:
        note = "dropped"
    elif term.success and not term.failure:
        note = f"{rolled.value} {comparison_words(term.success)}"
        note = note if term.above is not None else f"counts {rolled.value}"
    else:
        note = f"= {signed(rolled.value)}"
    return {"name": term_name(term), "dice": views, "note": note, "tone": "plain"}


def die_views(rolled: TermResult, die: Die, mark: str = "") -> list[DieView]:
    """Each throw of one die. `mark` replaces the one that its own term would give it."""
    term = rolled.term
    if not mark and term.success:
        mark = {1: "success", 0: "miss", -1: "fumble"}[term.worth(die.value)]
    marks = [mark or ("extra" if die.added else "plain"), *["extra"] * (len(die.faces) - 1)]
    if not (die.kept and rolled.kept):
        marks = ["discarded"] * len(die.faces)
    gone = [(face, "discarded") for face in die.rerolled[:_MOST_REROLLS_SHOWN]]
    views: list[DieView] = []
    for face, shown in (*gone, *zip(die.faces, marks, strict=True)):
        views.append({"face": face, "mark": shown, "six": False, "sides": term.sides})
        if term.fate:
            views[-1]["text"] = FATE_FACES[face - 1]
    return views
