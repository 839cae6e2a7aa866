"""The co-operative roll: two or more characters against one RD."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from pyengine import progress
from pyengine.dice import Throw, dice_from
from pyengine.limits import check_choice
from pyengine.pool.basic import Basic
from pyengine.pool.group_odds import GroupOdds, check_countable, group_odds
from pyengine.pool.judge import Judgement, Terms, judge, throw_hands
from pyengine.pool.rules import RD, Rulings, check_participants, dice_thrown

KINDS = ("quantitative", "qualitative")
PENALTIES = ("degree", "one")


@dataclass(frozen=True)
class Team:
    """Some of those present, counted from 0, and their chance of a success without the others."""

    members: tuple[int, ...]
    chance: Fraction


@dataclass(frozen=True)
class Cooperative:
    """The set-up of a co-operative roll. `penalty` matters only to the qualitative kind."""

    skills: Sequence[int]
    rd: int
    kind: str
    bonuses: Sequence[int] = ()
    penalty: str = "degree"
    rulings: Rulings = field(default_factory=Rulings)

    def __post_init__(self) -> None:
        object.__setattr__(self, "skills", tuple(self.skills))
        object.__setattr__(self, "bonuses", tuple(self.bonuses) or (0,) * len(self.skills))
        check_choice("kind", self.kind, KINDS)
        check_choice("penalty", self.penalty, PENALTIES)
        check_participants(self.skills, self.bonuses, int(self.qualitative))
        RD.check("rd", self.rd)

    @property
    def qualitative(self) -> bool:
        return self.kind == "qualitative"

    @property
    def pools(self) -> tuple[int, ...]:
        rows = zip(self.skills, self.bonuses, strict=True)
        return tuple(skill + bonus - self.qualitative for skill, bonus in rows)

    @property
    def terms(self) -> Terms:
        cap = sum(map(self.rulings.cap_for, self.skills))
        return Terms(self.rd, cap, self.rulings, self.penalty if self.qualitative else None)

    def roll(self, throw: Throw, aside: int | None = None) -> Judgement:
        dice = dice_from(throw)
        dice.expect(sum(map(dice_thrown, self.pools)))
        return judge(throw_hands(self.pools, dice), self.terms, aside)

    def odds(self) -> GroupOdds:
        """Exact odds. A group too large to count raises `InputError` with the code too-large."""
        return group_odds(self.pools, self.terms)

    def best_team(self) -> Team:
        """Who should roll for the best chance of a success. Among equals, the larger team."""
        check_countable(self.pools)
        everyone = tuple(range(len(self.skills)))
        # In a quantitative roll, more dice never lower the chance of a success.
        candidates = self._strong_teams() if self.qualitative else [everyone]
        teams = []
        for index, members in enumerate(candidates):
            with progress.part(index, len(candidates)):
                teams.append(Team(members, self._chance_of(members)))
        return max(teams, key=lambda team: (team.chance, len(team.members)))

    def _chance_of(self, members: tuple[int, ...]) -> Fraction:
        skills = [self.skills[member] for member in members]
        bonuses = [self.bonuses[member] for member in members]
        if len(members) == 1:
            scores = Basic(skills[0], self.rd, bonuses[0], self.rulings).odds()
        else:
            team = Cooperative(skills, self.rd, self.kind, bonuses, self.penalty, self.rulings)
            scores = team.odds().scores
        return scores.chance_that(lambda score: score > 0)

    def _strong_teams(self) -> list[tuple[int, ...]]:
        """The teams that leave out nobody who matches a member in both pool and cap.

        Swapping such a character in never hurts, so one of these teams is the best.
        """
        pools = self.pools
        caps = [self.rulings.cap_for(skill) for skill in self.skills]
        ranked = sorted(range(len(pools)), key=lambda member: (-pools[member], -caps[member]))
        teams: list[tuple[int, ...]] = [()]
        for place, member in enumerate(ranked):
            betters = {other for other in ranked[:place] if caps[other] >= caps[member]}
            teams += [(*team, member) for team in teams if betters.issubset(team)]
        return [tuple(sorted(team)) for team in teams if team]
