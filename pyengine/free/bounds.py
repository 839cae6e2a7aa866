"""What a formula can come to, known without rolling it, and so what to refuse."""

from collections.abc import Collection

from pyengine.errors import InputError
from pyengine.free.counting import die_values, first_throw, total_odds
from pyengine.free.terms import COMPARE, EXPLOSION_DEPTH, Comparison, DiceTerm
from pyengine.free.tree import Constant, Group, Operation, Part, operate
from pyengine.free.weights import Effort

LARGEST_TOTAL = 10**15
_A_GLANCE = 30_000
"""The work of a count that is too brief to delay a roll."""


def checked_bounds(part: Part) -> tuple[int, int]:
    """No total lies outside these. A formula that might not roll is refused."""
    if isinstance(part, Constant):
        return part.value, part.value
    if isinstance(part, DiceTerm):
        ends = _term_ends(part)
    elif isinstance(part, Group):
        each = zip(*map(checked_bounds, part.members), strict=True)
        ends = [sum(totals[at] for at in part.selection.kept(totals)) for totals in each]
    else:
        ends = _operation_ends(part)
    if max(map(abs, ends)) > LARGEST_TOTAL:
        raise _refuse("range", f"could pass {LARGEST_TOTAL:,}, the largest total there is room for")
    return min(ends), max(ends)


def _term_ends(term: DiceTerm) -> list[int]:
    if not first_throw(term):
        raise _refuse("endless", f"would never end: {term.text} throws every face again")
    if term.floor is not None and term.ceiling is not None and term.floor > term.ceiling:
        raise _refuse("range", f"has a floor above its ceiling in {term.text}")
    worths = [term.sign * term.worth(value) for value in final_values(term)]
    most = term.count * (1 + EXPLOSION_DEPTH * bool(term.adds))
    counts = [len(term.selection.ranks(count)) for count in (term.count, most)]
    return [count * worth for count in counts for worth in (min(worths), max(worths))]


def _operation_ends(part: Operation) -> list[int]:
    left, right = checked_bounds(part.left), checked_bounds(part.right)
    if part.symbol in COMPARE:
        return [0, 1]
    others = list(right)
    if part.symbol == "/" and right[0] <= 0 <= right[1]:
        if ever_holds(Comparison("=", 0), part.right) is not False:
            raise _refuse("zero", "divides by something that could be 0")
        others = [other for other in (*right, -1, 1) if other]
    return [operate(part.symbol, one, other) for one in left for other in others]


def _refuse(code: str, why: str) -> InputError:
    return InputError("formula", code, f"The formula {why}.")


def final_values(term: DiceTerm) -> Collection[int]:
    """Every value that one of the term's dice can end on."""
    if term.adds and any(map(term.adds.holds, first_throw(term))):
        return set(map(term.limited, term.faces))
    return die_values(term)


def ever_holds(test: Comparison, part: Part) -> bool | None:
    """Whether some total passes the test. None if that would take long to find out."""
    totals = telling_totals(test, part)
    return None if totals is None else any(map(test.holds, totals))


def telling_totals(test: Comparison, part: Part) -> Collection[int] | None:
    """Numbers that pass or fail the test as the part's totals do, if they are quick to find."""
    low, high = checked_bounds(part)
    if not low <= test.number <= high:
        return low, high
    try:
        return total_odds(part, Effort(_A_GLANCE)).weights
    except InputError:
        return None
