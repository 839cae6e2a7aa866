"""The D6 pool's words, limits and ruling options."""

from collections.abc import Sequence, Sized
from dataclasses import dataclass

from pyengine.errors import InputError
from pyengine.limits import Span, check_choice

SKILL = Span(-20, 100)
RD = Span(1, 8)
PARTICIPANTS = Span(2, 20)
MOST_DICE = 200
ASIDE = Span(0, MOST_DICE)
SIX = 6

DIFFICULTIES = {
    1: "Trivial",
    2: "Easy",
    3: "Demanding",
    4: "Difficult",
    5: "Very Difficult",
    6: "Extremely Difficult",
    7: "Insanely Difficult",
    8: "Improbable",
}
CAPS = ("min1", "strict")
FUMBLES = ("reduced", "unreduced")


@dataclass(frozen=True)
class Rulings:
    """`cap`: is the cap at least 1? `fumble`: which RD is a fumble measured from?"""

    cap: str = "min1"
    fumble: str = "reduced"

    def __post_init__(self) -> None:
        check_choice("cap", self.cap, CAPS)
        check_choice("fumble", self.fumble, FUMBLES)

    def cap_for(self, skill: int) -> int:
        return max(skill, 1 if self.cap == "min1" else 0)

    @property
    def reduced(self) -> bool:
        return self.fumble == "reduced"


def check_pool(skill: int, bonus: int, fields: tuple[str, str] = ("skill", "bonus")) -> None:
    SKILL.check(fields[0], skill)
    SKILL.check(fields[1], bonus)
    SKILL.check(fields[1], skill + bonus, f"the sum of {fields[0]} and {fields[1]}")


def dice_thrown(pool: int) -> int:
    """A pool of 0 or less throws two dice and keeps the lower."""
    return pool if pool > 0 else 2


def outcome_of(score: int) -> str:
    return "success" if score > 0 else "fumble" if score < 0 else "failure"


def check_one_each(field: str, entries: Sized, skills: Sized) -> None:
    if len(entries) != len(skills):
        message = f"{field} takes one entry for each of {len(skills)} skills, not {len(entries)}."
        raise InputError(field, "count", message)


def check_participants(skills: Sequence[int], bonuses: Sequence[int], dice_lost: int = 0) -> None:
    if len(skills) not in PARTICIPANTS:
        message = f"skills takes {PARTICIPANTS} participants, not {len(skills)}."
        raise InputError("skills", "count", message)
    check_one_each("bonuses", bonuses, skills)
    dice = 0
    for skill, bonus in zip(skills, bonuses, strict=True):
        check_pool(skill, bonus, ("skills", "bonuses"))
        dice += dice_thrown(skill + bonus - dice_lost)
    if dice > MOST_DICE:
        message = f"skills and bonuses may throw {MOST_DICE} dice in all, not {dice}."
        raise InputError("skills", "range", message)
