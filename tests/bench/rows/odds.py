"""Exact pool odds through `forecast` with cold caches, against Icepool, and their growth."""

from fractions import Fraction

import icepool

from pyengine import forecast
from tests.bench.kit import Row, clear_caches, times_as_fast

RDS = range(1, 9)


class BestScore(icepool.MultisetEvaluator):
    """A basic roll's score, in one pass from the sixes down, with as small a state as will do.

    The state is the sixes, the other dice seen so far, and the best score so far. After each
    face, it tries setting aside just enough sixes for that face to hit.
    """

    def __init__(self, rd):
        self.rd = rd

    def initial_state(self, order, *_):
        if order != icepool.Order.Descending:
            raise icepool.UnsupportedOrder
        return 0, 0, None

    def next_state(self, state, order, face, count):
        sixes, others, best = state
        if sixes is None:
            return state
        sixes, others = (count, 0) if face == 6 else (sixes, others + count)
        if best is None and count:
            best = min(0, face - (self.rd - sixes))
        aside = self.rd - face + 1
        if 0 <= aside <= sixes and sixes - aside + others:
            best = max(best, sixes - aside + others)
        settled = best is not None and (aside >= sixes or face == 1)
        return (None, None, best) if settled else (sixes, others, best)

    def final_outcome(self, state, *_):
        return state[2]


def by_forecast(cases):
    return [forecast(f"#v1/pool?skill={skill}&rd={rd}")["odds"] for skill, rd in cases]


def by_icepool(cases):
    # One evaluator for each RD, so that Icepool shares work between skills as it is built to.
    evaluators = {rd: BestScore(rd) for rd in RDS}
    return [evaluators[rd].evaluate(icepool.d6.pool(skill)) for skill, rd in cases]


def compare(bench, what, cases, times):
    by_forecast(cases[:1])  # Importing is not counting.
    ours, answers = bench.time(lambda: by_forecast(cases), before=clear_caches)
    theirs, dice = bench.time(lambda: by_icepool(cases), before=lambda: clear_caches("icepool"))
    for odds, die in zip(answers, dice, strict=True):
        expected = {score: die.probability(score) for score in die if die[score]}
        assert {int(score): Fraction(chance) for score, chance in odds.items()} == expected
    return Row(what, ours, baseline=theirs, against="Icepool", target=times_as_fast(times))


def growth(bench, what, link):
    forecast(link)
    return Row(what, bench.time(lambda: forecast(link), before=clear_caches)[0])


def rows(bench):
    table = [(skill, rd) for skill in range(1, 11) for rd in RDS]
    yield compare(bench, "Pool odds, skills 1 to 10 × RD 1 to 8", table, 5)
    yield compare(bench, "Pool odds, 20 dice at RD 4", [(20, 4)], 20)
    yield compare(bench, "Pool odds, 50 dice at RD 4", [(50, 4)], 50)
    for dice in (10, 25, 50, 100):
        yield growth(bench, f"Growth: {dice} dice at RD 5", f"#v1/pool?skill={dice}&rd=5")
    for kind in ("quantitative", "qualitative"):
        for helpers in (2, 4, 8):
            link = f"#v1/coop?skills={','.join('5' * helpers)}&rd=5&kind={kind}"
            yield growth(bench, f"Growth: {helpers} helpers of skill 5 at RD 5, {kind}", link)
