"""A formula's exact odds, counted jointly with only the readings that are asked for."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import groupby
from math import comb, gcd, log10
from typing import NamedTuple

from pyengine.distribution import Distribution
from pyengine.free import weights
from pyengine.free.readings import MATCHES, TOTAL, VALUES, Marker, Marks, Reading, Seen
from pyengine.free.terms import EXPLOSION_DEPTH, KEEP_ALL, DiceTerm, Selection
from pyengine.free.tree import Constant, Group, Operation, Part, dice_terms
from pyengine.free.weights import Effort, Weights, pour

Joint = dict[Marks, Weights]
"""For each set of marks, the ways to each total."""

_HANDLING = 12
"""The work of joining two sets of marks, apart from their totals."""


class _Item(NamedTuple):
    """A die or a group's member, which a selection ranks by `value`."""

    value: int
    worth: int
    marks: Marks


_Holding = dict[tuple[tuple[_Item, ...], Marks], Weights]
"""A joint that also holds back the items whose fate a selection has yet to settle."""


def total_odds(part: Part, effort: Effort) -> Distribution[int]:
    (totals,) = _Counter(Marker(()), effort).count(part, totalled=True).values()
    weights.check_size(len(totals), log10(sum(totals.values())))
    return Distribution(dict(sorted(totals.items())))


def joint_odds(part: Part, readings: Collection[Reading], effort: Effort) -> list[tuple[Seen, int]]:
    """Each way that the readings can fall together, with its weight."""
    terms = [term for term in dice_terms(part) if term.count]
    in_one_pass = len(terms) <= 1 and not any(term.adds for term in terms)
    by_values = VALUES in readings or (MATCHES in readings and not in_one_pass)
    marker = Marker([VALUES] if by_values else readings)
    joint = _Counter(marker, effort).count(part, totalled=TOTAL in readings)
    effort.spend(5 * _HANDLING * _size(joint.values()))
    return [
        (marker.seen(marks, total), ways)
        for marks, totals in joint.items()
        for total, ways in totals.items()
    ]


def first_throw(term: DiceTerm) -> Weights:
    """What a die reads once its rerolls are over."""
    again = set(filter(term.reroll.holds, term.faces)) if term.reroll else set()
    if again and term.reroll_once:
        return {face: len(again) + term.sides * (face not in again) for face in term.faces}
    return {face: 1 for face in term.faces if face not in again}


def die_values(term: DiceTerm) -> Weights:
    """The final value of one die, leaving out any new dice that it brings in."""
    sums = first_throw(term)
    top = term.faces[-1]
    if term.explodes and top in sums:
        chain = sums.pop(top)
        sums = {face: ways * term.sides**EXPLOSION_DEPTH for face, ways in sums.items()}
        for depth in range(1, EXPLOSION_DEPTH + 1):
            last = term.faces if depth == EXPLOSION_DEPTH else term.faces[:-1]
            ways = chain * term.sides ** (EXPLOSION_DEPTH - depth)
            pour(sums, dict.fromkeys(last, ways), depth * top)
    values: Weights = defaultdict(int)
    for value, ways in sums.items():
        values[term.limited(value)] += ways
    return values


def _size(totals: Iterable[Weights]) -> int:
    return sum(map(len, totals))


def _reduced(joint: Joint) -> Joint:
    common = gcd(*(ways for totals in joint.values() for ways in totals.values()))
    return {
        marks: {total: ways // common for total, ways in totals.items()}
        for marks, totals in joint.items()
    }


class _Counter:
    """Where a count is not `totalled`, nobody reads the total, and it stays 0."""

    def __init__(self, marker: Marker, effort: Effort) -> None:
        self._marker = marker
        self._effort = effort
        self._nothing: Joint = {marker.none: {0: 1}}
        self._empty_handed: _Holding = {((), marker.none): {0: 1}}

    def count(self, part: Part, *, totalled: bool) -> Joint:
        if isinstance(part, Constant):
            return {self._marker.none: {part.value * totalled: 1}}
        if isinstance(part, Operation):
            left, right = (self.count(side, totalled=totalled) for side in (part.left, part.right))
            return self._combine(part.symbol if totalled else "+", left, right)
        if isinstance(part, Group):
            return self._group(part, totalled)
        return self._dice(part, part.sign * totalled)

    def _combine(self, symbol: str, left: Joint, right: Joint, steps: int = 1) -> Joint:
        self._effort.spend(2 * _HANDLING * len(left) * len(right), steps)
        found: Joint = defaultdict(dict)
        for marks, totals in left.items():
            for more, others in right.items():
                combined = weights.combine(symbol, totals, others, self._effort)
                pour(found[self._marker.join(marks, more)], combined)
        return found

    def _group(self, group: Group, totalled: bool) -> Joint:
        if group.selection == KEEP_ALL:
            joint = self._nothing
            for member in group.members:
                joint = self._combine("+", joint, self.count(member, totalled=totalled))
            return joint
        holding = self._empty_handed
        for member in group.members:
            items = [
                (_Item(total, total * totalled, marks), ways)
                for marks, totals in self.count(member, totalled=True).items()
                for total, ways in totals.items()
            ]
            holding = self._take(holding, items, group.selection)
        return self._settle(holding, group.selection)

    def _dice(self, term: DiceTerm, sign: int) -> Joint:
        self._effort.spend(2 * term.sides * (1 + EXPLOSION_DEPTH * term.explodes))
        if term.adds and term.selection != KEEP_ALL:
            holding = self._empty_handed
            for left in range(term.count, 0, -1):
                holding = self._chain(holding, term, sign, left)
            return self._settle(holding, term.selection)
        if term.adds:
            chain = self._chain(self._empty_handed, term, sign)
            return self._repeat(self._settle(chain, KEEP_ALL), term.count)
        if len(term.selection.ranks(term.count)) < term.count or MATCHES in self._marker.readings:
            return self._by_rank(term, sign)
        die: Joint = defaultdict(lambda: defaultdict(int))
        for value, ways in die_values(term).items():
            die[self._marker.of(value)][sign * term.worth(value)] += ways
        return self._repeat(die, term.count)

    def _repeat(self, die: Joint, count: int) -> Joint:
        die = _reduced(die)
        if not self._marker.readings:
            return {(): weights.repeat(die[()], count, self._effort)}
        joint = self._nothing
        for left in range(count, 0, -1):
            joint = self._combine("+", joint, die, left)
        return joint

    def _by_rank(self, term: DiceTerm, sign: int) -> Joint:
        """Deal the dice out value by value, from the end nearer the kept ranks, until those are
        filled. `dealt[n]` is the joint of the ways in which n dice have had their values."""
        count, kept = term.count, term.selection.ranks(term.count)
        if not kept:
            return self._nothing
        runs = self._runs(term, sign)
        first, last = count - kept.stop, count - kept.start
        if kept.stop <= last:
            first, last, runs = kept.start, kept.stop, runs[::-1]
        dealt: list[Joint] = [defaultdict(dict) for _ in range(last + 1)]
        dealt[0].update(self._nothing)
        later = sum(ways for _, ways in runs)
        weights.check_size(len(runs), count * log10(later))
        for at, (value, ways) in enumerate(runs):
            later -= ways
            work = sum(
                (last - done) * (_size(joint.values()) + _HANDLING * len(joint))
                for done, joint in enumerate(dealt)
            )
            self._effort.spend(work, len(runs) - at)
            worth = sign * term.worth(value)
            marks = [self._marker.of(value, copies) for copies in range(last - first + 1)]
            for done in reversed(range(last if at else 1)):
                left = count - done
                shares = [comb(left, copies) * ways**copies for copies in range(last - done)]
                short = sum(share * later ** (left - n) for n, share in enumerate(shares))
                shares.append((ways + later) ** left - short)
                for copies in range(1 if later else last - done, last - done + 1):
                    keeps = max(done + copies - max(done, first), 0)
                    for before, totals in dealt[done].items():
                        into = dealt[done + copies][self._marker.join(before, marks[keeps])]
                        pour(into, totals, worth * keeps, shares[copies])
        return dealt[last]

    def _runs(self, term: DiceTerm, sign: int) -> list[tuple[int, int]]:
        """A die's values and their ways, lowest first, with neighbours that read alike as one."""
        values = die_values(term)

        def reads(value: int) -> object:
            apart = MATCHES in self._marker.readings
            return value if apart else (sign * term.worth(value), self._marker.of(value))

        runs = [list(run) for _, run in groupby(sorted(values), reads)]
        totals = [sum(values[value] for value in run) for run in runs]
        common = gcd(*totals)
        return [(run[0], ways // common) for run, ways in zip(runs, totals, strict=True)]

    def _chain(self, holding: _Holding, term: DiceTerm, sign: int, steps: int = 1) -> _Holding:
        """Take in one die, and each new die that it brings in."""
        assert term.adds
        ended: _Holding = defaultdict(dict)
        for depth in range(EXPLOSION_DEPTH + 1):
            stopping, going = [], []
            for face, ways in (
                dict.fromkeys(term.faces, 1) if depth else first_throw(term)
            ).items():
                value = term.limited(face)
                item = _Item(value, sign * term.worth(value), self._marker.of(value))
                if term.adds.holds(face) and depth < EXPLOSION_DEPTH:
                    going.append((item, ways))
                else:
                    stopping.append((item, ways * term.sides ** (EXPLOSION_DEPTH - depth)))
            for key, totals in self._take(holding, stopping, term.selection, steps).items():
                pour(ended[key], totals)
            holding = self._take(holding, going, term.selection, steps)
        return ended

    def _take(
        self,
        holding: _Holding,
        items: list[tuple[_Item, int]],
        selection: Selection,
        steps: int = 1,
    ) -> _Holding:
        """Add one item. A keep holds the best so far; a drop holds the worst, and adds the rest."""
        work = (_size(holding.values()) + _HANDLING * len(holding)) * len(items)
        self._effort.spend(work, steps)
        keeping = selection.keep is not None
        room = selection.drop if selection.keep is None else selection.keep
        falling = not (selection.lowest if keeping else selection.drop_highest)
        found: _Holding = defaultdict(dict)
        for (held, marks), totals in holding.items():
            for item, ways in items:
                ranked = sorted((*held, item), key=_value_of, reverse=falling)
                if keeping or len(ranked) <= room:
                    pour(found[tuple(ranked[:room]), marks], totals, 0, ways)
                else:
                    safe, *worst = ranked
                    joined = self._marker.join(marks, safe.marks)
                    pour(found[tuple(worst), joined], totals, safe.worth, ways)
        return found

    def _settle(self, holding: _Holding, selection: Selection) -> Joint:
        self._effort.spend(_size(holding.values()) + 2 * _HANDLING * len(holding))
        found: Joint = defaultdict(dict)
        for (held, marks), totals in holding.items():
            kept = [held[at] for at in selection.kept([item.value for item in held])]
            for item in kept:
                marks = self._marker.join(marks, item.marks)
            pour(found[marks], totals, sum(item.worth for item in kept))
        return found


def _value_of(item: _Item) -> int:
    return item.value
