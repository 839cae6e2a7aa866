"""How a formula was read, in plain words, and how other tools would read it."""

from collections.abc import Collection, Iterator
from typing import TypedDict

from pyengine.errors import InputError
from pyengine.explain.explanation import sentence_case
from pyengine.free import EXPLOSION_DEPTH, DiceTerm, Formula
from pyengine.free.bounds import final_values, telling_totals
from pyengine.free.parser import DoubtKind
from pyengine.free.terms import COMPARE, KEEP_ALL, Comparison, Selection
from pyengine.free.tree import Constant, Operation, Part, walk
from pyengine.words import counted, listed, printable, signed

SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷", ">=": "≥", "<=": "≤", ">": ">", "<": "<", "=": "="}
_TESTS = {
    "=": "{}",
    "!=": "not {}",
    ">": "above {}",
    "<": "below {}",
    ">=": "{} or more",
    "<=": "{} or less",
}
_OPERATIONS = {
    "+": "{}, plus {}",
    "-": "{}, minus {}",
    "*": "{} times {}",
    "/": "{} divided by {}, rounded down",
}
_ELSEWHERE: dict[DoubtKind, str] = {
    "explode-from": "Explode from that number, as in Roll20",
    "inclusive": "Include the number itself, as in Roll20",
    "total": "Compare the total, as in Avrae",
    "new-dice": "Explode into new dice, as in most tools",
    "once": "Throw again only once, as in Foundry",
}


class Offer(TypedDict):
    """Another formula that may have been meant."""

    formula: str
    meaning: str


def comparison_words(test: Comparison) -> str:
    return _TESTS[test.symbol].format(signed(test.number))


def selection_words(selection: Selection, ending: str = "") -> str:
    """As in "keep the highest 3". `ending` is the verb's."""

    def some(verb: str, lowest: bool, count: int) -> str:
        return f"{verb}{ending} the {'lowest' if lowest else 'highest'}" + f" {count}" * (
            count != 1
        )

    keep, lowest, drop, drop_highest = selection
    keeps = [] if keep is None else [some("keep", lowest, keep)]
    return ", then ".join(keeps + [some("drop", not drop_highest, drop)] * bool(drop))


def plain_words(root: Part) -> str:
    return printable(sentence_case(_words(root)) + ".")


def _words(part: Part) -> str:
    if isinstance(part, Constant):
        return signed(part.value) + _label(part.label)
    if isinstance(part, DiceTerm):
        return "minus " * (part.sign < 0) + _dice_words(part)
    if isinstance(part, Operation):
        return _operation_words(part)
    if len(part.members) == 1 and part.selection == KEEP_ALL:
        (inner,) = part.members
        words = f"({_words(inner)})" if isinstance(inner, Operation) else _words(inner)
    else:
        totals = listed([f"({_words(member)})" for member in part.members])
        words = f"of the totals of {totals}, {selection_words(part.selection) or 'add all'}"
    return words + _label(part.label)


def _label(label: str) -> str:
    return f" [{label}]" if label else ""


def _operation_words(part: Operation) -> str:
    left, right = _words(part.left), _words(part.right)
    if part.symbol in COMPARE:
        return f"1 if the total of {left} is {comparison_words(_test_of(part))}, or else 0"
    if isinstance(part.right, Operation):
        right = f"({right})"
    if part.symbol == "+" and right.startswith(("minus ", "−")):
        return f"{left}, minus {right.removeprefix('minus ').removeprefix('−')}"
    return _OPERATIONS[part.symbol].format(left, right)


def _test_of(part: Operation) -> Comparison:
    assert isinstance(part.right, Constant)
    return Comparison(part.symbol, part.right.value)


def _dice_words(term: DiceTerm) -> str:
    dice = counted(term.count, "Fate die", "Fate dice")
    if not term.fate:
        dice = f"{counted(term.count, 'die', 'dice')} of {counted(term.sides, 'side')}"
    parts = "; ".join(_part_words(term))
    return dice + _label(term.label) + f" ({parts})" * bool(parts)


def _part_words(term: DiceTerm) -> Iterator[str]:
    if term.reroll:
        how = "once if" if term.reroll_once else "for as long as"
        yield f"throw a die again {how} it is {comparison_words(term.reroll)}"
    if term.explodes:
        yield f"a top face is thrown again and adds to that die, up to {EXPLOSION_DEPTH} more times"
    if term.adds:
        face = comparison_words(term.adds)
        yield f"each {face} adds a new die, up to {EXPLOSION_DEPTH} in a chain"
    if term.floor is not None:
        yield f"each die is at least {signed(term.floor)}"
    if term.ceiling is not None:
        yield f"each die is at most {signed(term.ceiling)}"
    if term.selection != KEEP_ALL:
        yield selection_words(term.selection)
    if term.success:
        yield f"count the dice that are {comparison_words(term.success)}"
    if term.failure:
        yield f"take 1 off for each that is {comparison_words(term.failure)}"


def remarks(root: Part) -> list[str]:
    """On each test that can never hold, or always does."""
    found = []
    for subject, test, values in _tests(root):
        passes = {test.holds(value) for value in values}
        if len(passes) == 1:
            found.append(
                f"{subject} is {'always' if all(passes) else 'never'} {comparison_words(test)}."
            )
    return list(dict.fromkeys(found))


def _tests(root: Part) -> Iterator[tuple[str, Comparison, Collection[int]]]:
    for part in walk(root):
        if isinstance(part, Operation) and part.symbol in COMPARE:
            yield "The total", _test_of(part), telling_totals(_test_of(part), part.left) or ()
        elif isinstance(part, DiceTerm):
            subject = f"A single {'Fate die' if part.fate else f'd{part.sides}'} here"
            for test in filter(None, (part.reroll, part.adds)):
                yield subject, test, part.faces
            for test in filter(None, (part.success, part.failure)):
                yield subject, test, final_values(part)


def other_readings(formula: Formula) -> list[Offer]:
    """Where tools disagree, the formula that gives their reading here."""
    offers: list[Offer] = []
    for kind, meaning in _ELSEWHERE.items():
        text, before = formula.text, len(formula.text)
        for doubt in sorted(formula.parsed.doubts, key=lambda doubt: -doubt.start):
            if doubt.kind == kind and doubt.end <= before:
                text, before = text[: doubt.start] + doubt.instead + text[doubt.end :], doubt.start
        try:
            if Formula(text) != formula:
                offers.append({"formula": text, "meaning": meaning})
        except InputError:
            continue
    return offers
