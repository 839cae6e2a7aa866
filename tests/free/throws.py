"""Every throw that a roll can take, found as a player with real dice would: one face at a time."""

from collections import Counter
from fractions import Fraction

from hypothesis import strategies as st

from pyengine.free.terms import FaceLacking


def every_roll(roll, faces=(), chance=Fraction(1)):
    try:
        yield roll(faces), chance
    except FaceLacking as lacking:
        sides = lacking.term.sides
        for face in range(1, sides + 1):
            yield from every_roll(roll, (*faces, face), chance / sides)


def chances(rolls, read):
    found = Counter()
    for result, chance in rolls:
        found[read(result)] += chance
    return found


def joined(*pieces):
    return st.tuples(*(st.sampled_from(piece) for piece in pieces)).map("".join)


_LIMITS = ["", "", "min2", "max2"]
_SELECTIONS = ["", "", "kh", "kl1", "kh2", "dl1", "dh1", "kh2dl1", "kl2dh1"]
_COUNTS = ["", "", "cs>=2", "cs=1", "cs<3f2"]
SMALL_TERMS = joined(["2d2", "2d3", "3d2", "2dF"], _LIMITS, _SELECTIONS, _COUNTS)
TERMS = SMALL_TERMS | joined(
    ["4d3", "3d3ro1", "2d2!", "2d2x", "2d3x1", "2d2ro2x", "2d2ro<2!", "2dF!", "2d1x"],
    _LIMITS,
    _SELECTIONS,
    _COUNTS,
)
FORMULAS = TERMS | st.builds(
    str.format,
    st.sampled_from(
        [
            *["{}+{}", "{}-{}*2", "-{}/2+({})", "({})*({})", "7/(({})*2+1)-{}", "({}+{})>=5"],
            *["{{{},{}}}kh1", "{{{},3,{}}}dl1", "{{{},{},d2}}kl2", "1-{{{},{}}}dh1"],
        ]
    ),
    SMALL_TERMS,
    SMALL_TERMS,
)
