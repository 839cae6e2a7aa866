"""Exact pool odds through `forecast` with cold caches, against Icepool, their growth, and the
slowest promised odds in the page."""

from fractions import Fraction

import icepool

from pyengine import forecast
from pyengine.links.replay import odds_view
from tests.bench.kit import Row, clear_caches, times_as_fast, under
from tests.e2e.engine_access import attach, call

RDS = range(1, 9)
ODD_LADDER = "skill=0&rd=4&ladder=1000,1731,3007,5209,9013,15601,27011,46811&step=9013"
IN_THE_PAGE = {
    "8 helpers of skill 5": "coop?skills=5,5,5,5,5,5,5,5&rd=5&kind=qualitative",
    "8 helpers of mixed skill at RD 8": "coop?skills=1,2,3,3,4,4,5,5&rd=8&kind=qualitative",
    "8 helpers, quantitative": "coop?skills=1,2,3,3,4,4,5,5&rd=5&kind=quantitative",
    "two teams of 4": "opposed?skills=2,3,4,5,3,3,4,4&teams=4,4&rds=4,4",
    "a task of skill 10 and goal 50": "task?skill=10&rd=5&goal=50",
    "the same with 90 bonus dice": "task?skill=10&bonus=90&rd=4&goal=50",
    "a plan over 3,600 steps": "task?skill=1&rd=4&deadline=3600",
    "a plan on an odd ladder": f"task?{ODD_LADDER}&deadline=3600000",
}
TIMED_ODDS = """async (link) => {
  const started = performance.now();
  const { headline } = await engine.call("roll.odds", { link });
  return [performance.now() - started, headline.map((figure) => figure.percent)];
}"""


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


def in_the_page(bench):
    """Each set-up is asked for once, so none is in a cache. Python has already started."""
    page = bench.new_page()
    page.goto(bench.site_url)
    attach(page)
    for small in (
        "coop?skills=2,2&rd=3&kind=qualitative",
        "opposed?skills=1,1",
        "task?skill=1&rd=1",
    ):
        call(page, "roll.odds", link=f"#v1/{small}")

    def row(what, link, most):
        time, percents = page.evaluate(TIMED_ODDS, f"#v1/{link}")
        assert percents == [figure["percent"] for figure in odds_view(f"#v1/{link}")["headline"]]
        return Row(f"Odds in the page: {what}", time, target=under(most))

    yield from (row(what, link, 500) for what, link in IN_THE_PAGE.items())
    yield row("a plan declined", f"task?{ODD_LADDER}&deadline=900000", 2_000)
    page.context.close()


def rows(bench):
    table = [(skill, rd) for skill in range(1, 11) for rd in RDS]
    yield compare(bench, "Pool odds, skills 1 to 10 × RD 1 to 8", table, 10)
    yield compare(bench, "Pool odds, 20 dice at RD 4", [(20, 4)], 32)
    yield compare(bench, "Pool odds, 50 dice at RD 4", [(50, 4)], 150)
    for dice in (10, 25, 50, 100):
        yield growth(bench, f"Growth: {dice} dice at RD 5", f"#v1/pool?skill={dice}&rd=5")
    for kind in ("quantitative", "qualitative"):
        for helpers in (2, 4, 8):
            link = f"#v1/coop?skills={','.join('5' * helpers)}&rd=5&kind={kind}"
            yield growth(bench, f"Growth: {helpers} helpers of skill 5 at RD 5, {kind}", link)
    yield from in_the_page(bench)
