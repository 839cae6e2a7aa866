"""The co-operative roll in words."""

from pyengine.explain.chances import Note, OddsView, figure, note, percent
from pyengine.explain.explanation import Explanation, Step, sentence_case, spaced, step
from pyengine.features.pool import basic_words as pool
from pyengine.pool.cooperative import Cooperative, Team
from pyengine.pool.judge import Judgement
from pyengine.words import listed, signed

KIND_WORDS = {
    "quantitative": "Like lifting a rock: all the dice form one pool.",
    "qualitative": "Like cooking: one die fewer each, and fumbles cost.",
}


def setting(group: Cooperative, names: list[str]) -> str:
    members = [
        f"{name} ({pool.skill_words(skill, bonus)})"
        for name, skill, bonus in zip(names, group.skills, group.bonuses, strict=True)
    ]
    return f"{group.kind}, {listed(members)} against {pool.difficulty(group.rd)}"


def tell(group: Cooperative, judgement: Judgement, names: list[str]) -> Explanation:
    fumblers = [name for name, degree in zip(names, judgement.fumbles, strict=True) if degree]
    verdict = sentence_case(pool.score_words(judgement.score))
    if fumblers and judgement.score >= 0:
        who = listed(fumblers) if len(fumblers) < 4 else f"{len(fumblers)} of them"
        verdict += f", {'but' if judgement.score else 'and'} {who} fumbled"
    dice = listed([spaced(hand.faces) for hand in judgement.hands]) + pool.aside_words(judgement)
    steps = _steps(group, judgement, names)
    hands = pool.hand_views(judgement, names)
    return Explanation(verdict, judgement.outcome, dice, steps, hands, str(judgement.score))


def _steps(group: Cooperative, judgement: Judgement, names: list[str]) -> list[Step]:
    lost = "each rolls one die fewer" if group.qualitative else "all the dice form one pool"
    steps = [step(f"The roll is {group.kind}, so {lost}.")]
    steps += [
        pool.throw_step(name, hand, ruling=hand.pool <= 0 or bool(bonus))
        for name, hand, bonus in zip(names, judgement.hands, group.bonuses, strict=True)
    ]
    steps += [*pool.sixes_steps(judgement), pool.hits_step(judgement)]
    if judgement.hits > judgement.successes:
        text = f"The group's cap, the sum of each one's, holds that to {judgement.successes}."
        steps.append(step(text, ruling=True))
    rd = judgement.terms.fumble_rd(judgement.aside)
    steps += [
        step(
            f"{name}'s highest die, {signed(max(hand.values))}, is {degree} short of "
            f"RD {signed(rd)}: a {pool.score_words(-degree)}.",
            ruling=bool(judgement.aside),
        )
        for name, hand, degree in zip(names, judgement.hands, judgement.fumbles, strict=True)
        if degree
    ]
    cost = judgement.successes - judgement.score
    if group.qualitative and cost:
        each = "its degree" if group.penalty == "degree" else "1"
        sums = f"{judgement.successes} − {cost} = {signed(judgement.score)}"
        steps.append(step(f"Each fumble costs the group {each}: {sums}.", ruling=True))
    elif not group.qualitative and not judgement.hits:
        steps.append(pool.no_success_step(judgement))
    return steps


def advice(group: Cooperative, best: Team, names: list[str]) -> Note:
    """Name the best team, as a warning if it leaves somebody out."""
    left_out = [name for index, name in enumerate(names) if index not in best.members]
    if not left_out:
        return note("The best team is everyone here: no helper makes things worse.")
    together = group.odds().scores.chance_that(lambda score: score > 0)
    team = listed([names[member] for member in best.members])
    return note(
        f"{listed(left_out)} {'makes' if len(left_out) == 1 else 'make'} things worse. "
        f"The best team is {team}{' alone' if len(best.members) == 1 else ''}: "
        f"{percent(best.chance)} to succeed, against {percent(together)} all together.",
        warning=True,
    )


def odds_view(group: Cooperative, best: Team, names: list[str]) -> OddsView:
    odds = group.odds()
    shown = pool.odds_view(odds.scores)
    fumbles = [
        figure(name, chance, "fumble", f"member-{index}")
        for index, (name, chance) in enumerate(zip(names, odds.fumbles, strict=True))
    ]
    shown["charts"].append(
        {"title": "Each one's chance of a fumble", "bars": fumbles, "rows": True}
    )
    shown["notes"].append(advice(group, best, names))
    return shown
