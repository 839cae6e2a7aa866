"""Exact odds of a co-operative roll, counted face by face from the top down.

The number of sixes fixes the lowest RD within reach, and each RD from the one set down to that is
a choice. After the faces above a choice are counted, its hits are known. What it loses to fumbles
comes later, as each member's highest die turns up, and falls alike on every earlier choice, so only
the best so far is kept. Ties go to the later choice, which never has more fumbles.

Members with the same pool are interchangeable, and the dice of members already seen are too.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import comb, prod

from pyengine import progress
from pyengine.distribution import Distribution, tally
from pyengine.errors import InputError
from pyengine.pool.judge import Terms
from pyengine.pool.rules import SIX, dice_thrown

_MOST_WORK = 700_000
_BEATEN = -(10**6)

_Table = dict[tuple[int, int, int, int], int]
"""(members not yet seen, dice seen, best score so far, score of the newest choice) -> ways.

The newest choice is kept apart for one face, because a die level with its RD is no fumble.
"""


@dataclass(frozen=True)
class GroupOdds:
    """The odds of each score, and each member's chance of a fumble."""

    scores: Distribution[int]
    fumbles: tuple[Fraction, ...]


def check_countable(pools: Sequence[int]) -> None:
    subgroups = prod(count + 1 for count in Counter(pools).values())
    if subgroups * (sum(max(pool, 1) for pool in pools) + 10) ** 2 > _MOST_WORK:
        message = (
            "This group is too large for exact odds, which always reach 8 members "
            "with up to 5 dice each. The roll itself still works."
        )
        raise InputError("skills", "too-large", message)


@lru_cache(maxsize=32)
def group_odds(pools: tuple[int, ...], terms: Terms) -> GroupOdds:
    check_countable(pools)
    return _Count(pools, terms).run()


def _ways_at_most(pool: int, value: int) -> int:
    """The ways for a member's highest die to be `value` or less."""
    if pool > 0:
        return int(min(max(value, 0), SIX) ** pool)
    return SIX**2 - (SIX - min(max(value - pool, 0), SIX)) ** 2


@lru_cache(maxsize=512)
def _arrivals(pool: int, members: int, face: int, settled: bool) -> dict[int, int]:
    """For members who all have `face` as their highest die: how many dice show it -> ways."""
    if members != 1:
        if not members:
            return {0: 1}
        one, rest = (_arrivals(pool, n, face, settled).items() for n in (1, members - 1))
        return tally((a + b, x * y) for (a, x), (b, y) in product(one, rest)).weights
    ways = _ways_at_most(pool, face) - _ways_at_most(pool, face - 1)
    if not ways:
        return {}
    if settled:
        return {0: ways}
    if pool <= 0:
        return {1: ways}
    return {shown: comb(pool, shown) for shown in range(1 if face > 1 else pool, pool + 1)}


class _Count:
    """One count. A set of members is an index into `subgroups`, which lists how many of each pool.

    To count fumbles at no extra cost, a table's ways carry one more lane of bits for each pool:
    the ways times the number of fumblers with that pool under the best choice.
    """

    def __init__(self, pools: tuple[int, ...], terms: Terms) -> None:
        self.pools = pools
        self.terms = terms
        self.done = 0.0
        self.kinds = Counter(pools)
        self.subgroups = list(product(*(range(count + 1) for count in self.kinds.values())))
        self.everyone = len(self.subgroups) - 1
        self.total = SIX ** sum(map(dice_thrown, pools))
        self.lane = (self.total * len(pools)).bit_length()
        self.mask = (1 << self.lane) - 1
        self.stamps = [
            1 + sum(count << self.lane * (kind + 1) for kind, count in enumerate(subgroup))
            for subgroup in self.subgroups
        ]
        sizes = [max(pool, 1) for pool in self.kinds]
        self.held_by_seen = [
            sum(
                size * (n - left)
                for size, n, left in zip(sizes, self.kinds.values(), sub, strict=True)
            )
            for sub in self.subgroups
        ]

    def run(self) -> GroupOdds:
        rd, floor = self.terms.rd, min(0, *self.pools)
        most_sixes = sum(max(pool, 1) for pool in self.pools if pool >= 0)
        # One table for each lowest RD within reach, until its last choice is offered.
        start: _Table = {(self.everyone, 0, _BEATEN, _BEATEN): 1}
        tables = dict.fromkeys(range(max(floor, rd - most_sixes), rd + 1), start)
        settled: _Table = defaultdict(int)
        faces = range(max(rd, SIX), floor - 1, -1)
        for index, face in enumerate(faces):
            self.done = index / len(faces)
            for lowest, table in list(tables.items()):
                if lowest <= face <= rd:
                    table = self._offer(table, face)
                if face <= lowest and face < SIX:
                    self._settle(table, face, settled)
                    del tables[lowest]
                    continue
                table = self._count_face(table, face, lowest)
                if face == SIX:
                    table = {s: w for s, w in table.items() if max(rd - s[1], floor) == lowest}
                tables[lowest] = table
            settled = self._count_face(settled, face, None)
        return self._read(settled)

    def _offer(self, table: _Table, rd: int) -> _Table:
        """Add the choice that ends at `rd`, now that every die above it is counted."""
        terms = self.terms
        offered: _Table = defaultdict(int)
        for (unseen, seen, best, _), ways in table.items():
            hits = seen - (terms.rd - rd) if rd < SIX else 0
            score = min(hits, terms.cap)
            if terms.rulings.reduced:
                offered[unseen, seen, best if best > score else _BEATEN, score] += ways
            elif rd == terms.rd or (hits and score >= best):
                offered[unseen, seen, score, _BEATEN] += (ways & self.mask) * self.stamps[unseen]
            else:
                offered[unseen, seen, best, _BEATEN] += ways
        return offered

    def _settle(self, table: _Table, face: int, settled: _Table) -> None:
        """With no choice to come, only each member's highest die still matters."""
        for (unseen, seen, best, newest), ways in table.items():
            loose = self.held_by_seen[unseen] - seen
            settled[unseen, 0, best, newest] += ways * max(face, 0) ** loose

    def _count_face(self, table: _Table, face: int, lowest: int | None) -> _Table:
        """Count the dice that show `face`. `lowest` is the last choice, or None once settled."""
        spent = self.terms.rd - (face - 1)
        # A score no higher than the hits that the next choice already has can be forgotten.
        has_next = lowest is not None and lowest < face <= SIX and spent >= 0
        beaten_at = [
            seen - spent if has_next and seen > spent else _BEATEN
            for seen in range(self.held_by_seen[0] + 1)
        ]
        if lowest is not None and face >= 1:
            table = self._count_loose_dice(table, face, beaten_at)
        for kind, pool in enumerate(self.kinds):
            progress.report(self.done)
            most = self.kinds[pool]
            arrivals = [_arrivals(pool, n, face, lowest is None) for n in range(most + 1)]
            if table and arrivals[1]:
                table = self._count_members(table, face, kind, arrivals, beaten_at)
        return self._close(table, face)

    def _count_loose_dice(self, table: _Table, face: int, beaten_at: list[int]) -> _Table:
        counted: _Table = defaultdict(int)
        for (unseen, seen, best, newest), ways in table.items():
            loose = self.held_by_seen[unseen] - seen
            for shown in range(0 if face > 1 else loose, loose + 1):
                bar = beaten_at[seen + shown]
                kept = best if best > bar else _BEATEN, newest if newest > bar else _BEATEN
                counted[unseen, seen + shown, *kept] += ways * comb(loose, shown)
        return counted

    def _count_members(
        self,
        table: _Table,
        face: int,
        kind: int,
        arrivals: list[dict[int, int]],
        beaten_at: list[int],
    ) -> _Table:
        """Count the members with one pool whose highest die is `face`."""
        stride = prod(count + 1 for count in list(self.kinds.values())[kind + 1 :])
        costs = [self._arrival_cost(face, members) for members in range(len(arrivals))]
        first_only = self.terms.penalty is None
        # In each case, it may be that none of them shows the face.
        counted: _Table = defaultdict(int, table)
        for (unseen, seen, best, newest), ways in table.items():
            waiting = self.subgroups[unseen][kind]
            for members in range(1, waiting + 1):
                left = unseen - members * stride
                score = best if first_only and unseen != self.everyone else best - costs[members]
                chosen = ways * comb(waiting, members)
                for shown, shown_ways in arrivals[members].items():
                    bar = beaten_at[seen + shown]
                    counted[
                        left,
                        seen + shown,
                        score if score > bar else _BEATEN,
                        newest if newest > bar else _BEATEN,
                    ] += chosen * shown_ways
        return counted

    def _arrival_cost(self, face: int, members: int) -> int:
        """What earlier choices lose when `members` members turn out to have this highest die."""
        terms = self.terms
        if terms.rulings.reduced:
            return members if terms.penalty == "one" else 0
        degree = max(0, terms.rd - face)
        if terms.penalty == "one":
            return members * min(degree, 1)
        return degree * (members if terms.penalty else min(members, 1))

    def _close(self, table: _Table, face: int) -> _Table:
        """Members still unseen fall short of `face`: note the fumblers, and charge a degree."""
        terms, reduced = self.terms, self.terms.rulings.reduced
        overdue = [kind for kind, pool in enumerate(self.kinds) if face <= min(pool, 0) + 1]
        closed: _Table = defaultdict(int)
        for (unseen, seen, best, newest), ways in table.items():
            subgroup = self.subgroups[unseen]
            if overdue and any(subgroup[kind] for kind in overdue):
                continue
            if newest >= best if reduced else face == terms.rd:
                ways = (ways & self.mask) * self.stamps[unseen]
            score = max(best, newest)
            if reduced and terms.penalty != "one" and score != _BEATEN:
                score -= sum(subgroup) if terms.penalty else unseen == self.everyone
            closed[unseen, seen, score, _BEATEN] += ways
        return closed

    def _read(self, settled: _Table) -> GroupOdds:
        scores = tally((best, ways & self.mask) for (_, _, best, _), ways in settled.items())
        lanes = sum(settled.values())
        fumbles = {
            pool: Fraction(lanes >> self.lane * (kind + 1) & self.mask, self.total * count)
            for kind, (pool, count) in enumerate(self.kinds.items())
        }
        return GroupOdds(scores, tuple(fumbles[pool] for pool in self.pools))
