"""When two links hold one seed: are they one roll, or was the seed used again?"""

from dataclasses import dataclass

from pyengine.features.post import ask, blanks, wrapper
from pyengine.features.post.setups import SetUp
from pyengine.links import replay as links
from pyengine.links.params import Json


@dataclass(frozen=True)
class Use:
    """One link's use of a seed. `setup` is None in a request whose skill is not filled in."""

    seed: str
    setup: str | None
    blanked: str | None
    shifts: tuple[int, ...] = ()
    request: str | None = None

    def clash(self, other: "Use") -> str | None:
        """The code of the flag for two uses of one seed, or None if they are one roll."""
        if self.request and other.request:
            same = self.request == other.request
            skills = {self.setup, other.setup} - {None}
            return None if same and len(skills) < 2 else "changed-request"
        if self.setup is None or other.setup is None:
            return None if self.blanked == other.blanked else "reused-seed"
        same_paces = all(one == two for one, two in zip(self.shifts, other.shifts, strict=False))
        return None if self.setup == other.setup and same_paces else "reused-seed"


def uses_of(result: Json) -> list[Use]:
    """The seeds behind a result: its own, and in a batch each roll's."""
    values = result["setup"]
    request = ask.request_of(values) if result["mode"] == "ask" else None
    if request and result["roll"] is None:
        setup = wrapper.set_up(values)
        return [Use(values["seed"], None, setup.mode.write(setup.unplanned), request=request)]
    if result["roll"] is None:
        return []
    plain = [result.get("plain") or result["link"]]
    plain += [row["link"] for row in result.get("results", ())]
    return [use for link in plain if (use := _use(link, request))]


def _use(link: str, request: str | None) -> Use | None:
    game, values = links.read_game(link)
    if not values["seed"]:
        return None
    setup = SetUp.of(game, game.without_dice(values))
    blanked = blanks.blanked(setup).link if game.skill else None
    plan = values[game.plan] if game.plan else None
    return Use(values["seed"], setup.link, blanked, tuple(plan or ()), request)
