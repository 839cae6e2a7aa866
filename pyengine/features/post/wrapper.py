"""A mode that carries another game's set-up in its own link, as in `game=pool&skill=3&rd=4`."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

from pyengine.errors import InputError
from pyengine.explain.chances import OddsView
from pyengine.explain.explanation import Step
from pyengine.features.post.setups import OF_THE_THROW, ROLLABLE, SetUp, terms
from pyengine.links import grammar
from pyengine.links.mode import Mode, Values, headed
from pyengine.links.params import Json, Keyword, Param
from pyengine.links.registry import mode_named
from pyengine.words import printable

GAME = Keyword("game", ROLLABLE, required=True)


@dataclass(frozen=True)
class Wrapper(Mode):
    """`own` follows the game's parameters. `adapt` may change the whole list, given the game and
    the names that a link holds."""

    adapt: Callable[[list[Param], Mode, Collection[str]], list[Param]] = lambda params, *_: params

    def _around(self, game: str, given: Collection[str]) -> Mode:
        inner = mode_named(game)
        carried = [param for param in inner.own if param.name not in OF_THE_THROW]
        params = self.adapt([GAME, *carried, *self.own], inner, given)
        return Mode(self.name, self.title, tuple(params), self.resolve, tidy=inner.tidy)

    def salvage(self, parts: grammar.Parts) -> tuple[Values, list[InputError]]:
        named = tuple(pair for pair in parts.pairs if pair[0] == GAME.name)
        chooser = Mode(self.name, self.title, (GAME,), self.resolve)
        values, problems = chooser.salvage(grammar.Parts(parts.mode, named))
        if problems:
            return values, problems
        return self._around(values["game"], dict(parts.pairs)).salvage(parts)

    def write(self, values: Mapping[str, Any]) -> str:
        given = [name for name, value in values.items() if value is not None]
        return self._around(values["game"], given).write(values)


def set_up(values: Values) -> SetUp:
    return SetUp.of(mode_named(values["game"]), values)


def forecast(setup: SetUp) -> Json:
    setup.preview()
    assert setup.mode.forecast is not None
    return setup.mode.forecast(setup.unplanned)


def odds_view(setup: SetUp) -> OddsView:
    setup.preview()
    assert setup.mode.odds_view is not None
    return setup.mode.odds_view(setup.unplanned)


def wrapped(
    values: Values, inner: Json, title: str, source: str, stage: str, steps: list[Step]
) -> Json:
    """The game's own result, told as an asked or sealed one. `stage` is said in place of dice."""
    rolled = inner["roll"] is not None
    told = inner["summary"] if rolled else printable(headed(values, f"{terms(inner)}, {stage}."))
    kept = {key: value for key, value in inner.items() if key not in ("link", "mode")}
    return kept | {
        "summary": f"{title}: {told}",
        "steps": [*steps, *inner["steps"]],
        "setup": values,
        "source": source if rolled else None,
        "game": values["game"],
        "plain": inner["link"] if rolled else None,
    }
