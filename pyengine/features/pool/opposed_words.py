"""The opposed roll in words."""

from fractions import Fraction

from pyengine.explain.chances import Figure, OddsView, figure
from pyengine.explain.explanation import Explanation, Step, spaced, step
from pyengine.features.pool import basic_words as pool
from pyengine.pool.opposed import Contest, ContestOdds, Opposed
from pyengine.words import listed, signed


def setting(opposed: Opposed, names: list[str]) -> str:
    return " against ".join(
        f"{name} ({pool.skill_words(side.skill, side.bonus)}, RD {side.rd})"
        for name, side in zip(names, opposed.sides, strict=True)
    )


def tell(opposed: Opposed, contest: Contest, names: list[str]) -> Explanation:
    steps: list[Step] = []
    hands = []
    for name, side, judgement in zip(names, opposed.sides, contest.sides, strict=True):
        steps += [
            step(f"{name}: {own['text']}", ruling=own["ruling"])
            for own in pool.steps(side, judgement)
        ]
        hands += pool.hand_views(judgement, [name])
    dice = " against ".join(spaced(side.dice) for side in contest.sides)
    steps.append(_deciding_step(opposed, contest, names))
    if contest.winner is None:
        return Explanation("Stalemate", "failure", dice, steps, hands, "0")
    verdict = f"{names[contest.winner]} wins by {contest.margin}"
    lead = contest.scores[0] - contest.scores[1] if len(names) == 2 else contest.margin
    return Explanation(verdict, "success", dice, steps, hands, str(lead))


def _deciding_step(opposed: Opposed, contest: Contest, names: list[str]) -> Step:
    scores = listed([f"{name} {signed(n)}" for name, n in zip(names, contest.scores, strict=True)])
    if contest.winner is None:
        return step(f"The scores are {scores}. A tie for the top is a stalemate.", ruling=True)
    crowd = len(names) > 2
    text = f"The scores are {scores}, so {names[contest.winner]} wins by {contest.margin}"
    text += " over the runner-up." if crowd else "."
    return step(text, ruling=crowd or len(set(opposed.rds)) > 1)


def odds_view(odds: ContestOdds, names: list[str]) -> OddsView:
    headline = [
        figure(name, chance, _side_tone(index), f"side-{index}")
        for index, (name, chance) in enumerate(zip(names, odds.wins, strict=True))
    ]
    stalemate = figure("Stalemate", odds.tie, "failure")
    if len(names) == 2:
        headline.insert(1, stalemate)
        title = f"Margin: {names[0]} wins on the left, {names[1]} on the right"
        bars = [_lead_bar(lead, chance, names) for lead, chance in reversed(odds.leads.items())]
    else:
        headline.append(stalemate)
        title = "Winning margin"
        bars = [
            figure(str(margin), chance, "success" if margin else "failure")
            for margin, chance in odds.spread.items()
        ]
    return {"headline": headline, "charts": [{"title": title, "bars": bars}], "notes": []}


def _side_tone(index: int) -> str:
    return "rival" if index % 2 else "success"


def _lead_bar(lead: int, chance: Fraction, names: list[str]) -> Figure:
    label = f"{names[lead < 0]} by {abs(lead)}" if lead else "Stalemate"
    bar = figure(label, chance, _side_tone(lead < 0) if lead else "failure", str(lead))
    bar["tick"] = str(abs(lead))
    return bar
