"""The basic roll: as many D6 as the skill, against a Roll Difficulty."""

from dataclasses import dataclass, field

from pyengine.dice import Throw, dice_from
from pyengine.distribution import Distribution
from pyengine.pool.basic_odds import score_odds
from pyengine.pool.judge import Judgement, Terms, judge, throw_hands
from pyengine.pool.rules import RD, Rulings, check_pool, dice_thrown


@dataclass(frozen=True)
class Basic:
    """The set-up of a basic roll. Bonus dice change the pool, never the cap."""

    skill: int
    rd: int
    bonus: int = 0
    rulings: Rulings = field(default_factory=Rulings)

    def __post_init__(self) -> None:
        check_pool(self.skill, self.bonus)
        RD.check("rd", self.rd)

    @property
    def pool(self) -> int:
        return self.skill + self.bonus

    @property
    def terms(self) -> Terms:
        return Terms(self.rd, self.rulings.cap_for(self.skill), self.rulings)

    def roll(self, throw: Throw, aside: int | None = None) -> Judgement:
        """Judge a seed's dice or real ones. `aside` overrides the best number of sixes."""
        dice = dice_from(throw)
        dice.expect(dice_thrown(self.pool))
        return judge(throw_hands([self.pool], dice), self.terms, aside)

    def odds(self) -> Distribution[int]:
        """The exact odds of each score, with the best number of sixes set aside."""
        return score_odds(self.pool, self.terms)
