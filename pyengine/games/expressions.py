"""A game's expressions as trees, and working them out as far as what is known allows."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from pyengine.free.parser import BILLION
from pyengine.free.readings import TOTAL, VALUES, Reading, Seen
from pyengine.free.terms import COMPARE, Comparison
from pyengine.games.mistakes import Mistake, Place


class Node(NamedTuple):
    """`op` says what is done with `args`, and `about` is a name or a `Place`:

    - "input", or a kind of reading of a hand. Each argument of "count" is a test of one die: a
      comparison with only its right side;
    - arithmetic, a comparison, "and", "or" or "not";
    - "score", which stands for its argument, and "first", the position of the first that holds;
    - "hand", a `when` followed by the values of its formula;
    - "zero" or "large", a fault, which is an error only if its value turns out to be needed.
    """

    op: str
    args: tuple["Expression", ...] = ()
    about: Any = None


Expression = int | Node
Known = Mapping[str, Any]
"""The number of each input, and what is `Seen` of each hand."""

READINGS = ("total", "highest", "lowest", "count", "matches")
NOT_THROWN = Seen({TOTAL: 0, VALUES: ()})

_FAULTS = {"zero": "it divides by 0.", "large": "it comes to more than a billion."}
_WORK: dict[str, Callable[..., int]] = {
    "+": lambda *numbers: sum(numbers),
    "-": int.__sub__,
    "*": int.__mul__,
    "//": int.__floordiv__,
    "min": lambda *numbers: min(numbers),
    "max": lambda *numbers: max(numbers),
    "not": lambda number: not number,
    "score": int,
    **COMPARE,
}


def value_of(expression: Expression, known: Known) -> int:
    """The number, where all that it reads is known."""
    value = fold(expression, known)
    if isinstance(value, int):
        return value
    raise Mistake(value.about, value.op, _FAULTS[value.op])


def fold(expression: Expression, known: Known) -> Expression:
    """Put in what is known, and work out all that can be. Throws that leave the same expression
    need not be told apart, which is what keeps the odds quick."""
    if isinstance(expression, int):
        return expression
    op, args, about = expression
    if op in _WORK:
        if len(args) == 2:
            return _worked(op, (fold(args[0], known), fold(args[1], known)), about)
        return _worked(op, [fold(arg, known) for arg in args], about)
    if op == "total":
        return known[about][TOTAL] if about in known else expression
    if op in READINGS:
        return _read(expression, known)
    if op == "input":
        value: Expression = known.get(about, expression)
        return value
    if op == "hand":
        when = fold(args[0], known)
        return when and Node(op, (when, *(fold(arg, known) for arg in args[1:])), about)
    return expression if op in _FAULTS else _in_turn(op, args, known)


def _worked(op: str, args: Sequence[Any], place: Place | None) -> Expression:
    for arg in args:
        if not isinstance(arg, int):
            return arg if arg.op in _FAULTS else Node(op, tuple(args), place)
    if op == "//" and not args[1]:
        return Node("zero", (), place)
    value = int(_WORK[op](*args))
    return value if op == "score" or -BILLION <= value <= BILLION else Node("large", (), place)


def _in_turn(op: str, args: Sequence[Expression], known: Known) -> Expression:
    """ "and", "or" and "first" stop at the argument that settles them."""
    seen: list[Expression] = []
    waiting = False
    for arg in args:
        value = fold(arg, known)
        if isinstance(value, Node):
            if value.op in _FAULTS and not waiting:
                return value
            waiting = True
        elif bool(value) != (op == "and"):
            if not waiting:
                return len(seen) if op == "first" else int(op == "or")
            seen.append(int(bool(value)))
            break
        seen.append(value if isinstance(value, Node) else int(bool(value)))
    if waiting:
        return Node(op, tuple(seen))
    return len(seen) if op == "first" else int(op == "and")


def _read(node: Node, known: Known) -> Expression:
    tests = tuple(Node(test.op, (fold(test.args[0], known),)) for test in tests_of(node))
    node = Node(node.op, tests, node.about) if tests else node
    if node.about not in known:
        return node
    seen, reading = known[node.about], reading_of(node)
    if reading != VALUES:
        return int(seen[reading])
    passes = (
        Node("and", tuple(Node(test.op, (value, *test.args)) for test in tests))
        for value in seen[VALUES]
    )
    return fold(Node("+", tuple(passes)), known)


def tests_of(node: Node) -> list[Node]:
    return [test for test in node.args if isinstance(test, Node)]


def reading_of(node: Node) -> Reading:
    """What must be seen of a hand. A count against a number that is still unknown needs it all."""
    tests = []
    for test in tests_of(node):
        if not isinstance(test.args[0], int):
            return VALUES
        tests.append(Comparison(test.op, test.args[0]))
    kind: Any = node.op
    return Reading(kind, tuple(tests))


def nodes(*expressions: Expression) -> Iterator[Node]:
    waiting = list(expressions)
    while waiting:
        if isinstance(node := waiting.pop(), Node):
            yield node
            waiting += node.args
