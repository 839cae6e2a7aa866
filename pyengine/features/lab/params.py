"""The parameters of a lab link, and which of them each view uses."""

from collections.abc import Sequence

from pyengine.art.minimalist import RATINGS
from pyengine.art.table import RATING
from pyengine.errors import InputError
from pyengine.features.art import params as art_params
from pyengine.features.lab.games import GAMES, USUAL_BANDS, Figure
from pyengine.features.pool import params as pool_params
from pyengine.limits import Span, check_choice
from pyengine.links import grammar, registry
from pyengine.links.mode import Values
from pyengine.links.params import Keyword, Number, Numbers, Param
from pyengine.links.replay import read_game
from pyengine.pool import rules, task
from pyengine.pool.cooperative import PENALTIES
from pyengine.pool.opposed import USUAL_RD
from pyengine.words import listed

VIEWS = ("grid", "compare", "ruling", "pick")
READINGS = ("exactly", "at-least", "at-most")
MOST_SETUPS = 6
_ANY_ROW = Span(min(rules.SKILL.low, RATING.low), max(rules.SKILL.high, RATING.high))
_LINK_START = f"#{grammar.VERSION}/"


def setup_link(link: str) -> str:
    """A dice mode's canonical link, without its dice."""
    parts = grammar.split(link)
    if parts.mode not in registry.GAMES:
        message = (
            f"A comparison takes set-ups of {listed(registry.GAMES, 'or')}, and this is not one."
        )
        raise InputError("mode", "choice", message)
    game, values = read_game(link)
    game.resolve(values)
    return game.write(game.without_dice(values))


class Setups(Param):
    """Links of dice modes, each percent-encoded as a whole. Their `#v1/` may be left out."""

    def takes(self) -> str:
        return f"up to {MOST_SETUPS} percent-encoded links to dice set-ups, separated by commas"

    def read(self, encoded: str) -> list[str]:
        items = encoded.split(",")
        if len(items) > MOST_SETUPS:
            message = f"setups takes up to {MOST_SETUPS} set-ups, not {len(items)}."
            raise InputError(self.name, "count", message)
        return [self._read_one(place, item) for place, item in enumerate(items, 1)]

    def _read_one(self, place: int, item: str) -> str:
        link = grammar.decode(self.name, item)
        bare = link.partition("?")[0].isalpha()
        try:
            return setup_link(_LINK_START * bare + link)
        except InputError as error:
            message = f"Set-up {place} in setups: {error.message}"
            raise InputError(self.name, error.code, message) from None

    def write(self, value: Sequence[str]) -> str:
        return ",".join(grammar.encode(link.removeprefix(_LINK_START)) for link in value)


PARAMS = (
    Keyword("view", VIEWS, VIEWS[0]),
    Setups("setups"),
    Keyword("reading", READINGS, READINGS[0]),
    Keyword("game", tuple(GAMES), "pool"),
    Keyword("figure", list({key: 0 for game in GAMES.values() for key in game.figures}), "success"),
    Number("least", Span(1, rules.SKILL.high), 2),
    Number("goal", task.GOAL, task.Task.goal),
    Number("step", task.STEP, task.Task.step),
    Number("rival", rules.SKILL, 3),
    Number("rival-rd", rules.RD, USUAL_RD),
    Number("helper", rules.SKILL, 2),
    Number("low", _ANY_ROW),
    Number("high", _ANY_ROW),
    Number("skill", rules.SKILL, 3),
    Number("modifier", RATING, 0),
    art_params.RATING,
    Number("target", Span(1, 99), 70),
    pool_params.BONUS,
    *pool_params.RULINGS,
    Keyword("penalty", PENALTIES, PENALTIES[0]),
    Keyword("ratings", RATINGS, RATINGS[0]),
    *art_params.DOUBLES,
    Numbers("bands", RATING, USUAL_BANDS),
    Keyword("show", ("percent", "fraction"), "percent"),
)
DEFAULTS: Values = {param.name: param.default for param in PARAMS}


def figures_for(values: Values) -> dict[str, Figure]:
    """The figures on offer. A difficulty is picked by a chance."""
    figures = GAMES[values["game"]].figures.items()
    picking = values["view"] == "pick"
    return {key: figure for key, figure in figures if not picking or figure.unit == "chance"}


def figure_of(values: Values) -> Figure:
    figures = figures_for(values)
    return figures[check_choice("figure", values["figure"], tuple(figures))]


def used(values: Values) -> list[str]:
    """The names of the parameters that matter to this view, game and figure."""
    if values["view"] == "compare":
        return ["view", "setups", "reading", "show"]
    game = GAMES[values["game"]]
    own = (game.row, "target") if values["view"] == "pick" else ("low", "high")
    return ["view", "game", "figure", *figure_of(values).uses, *own, *game.uses, "show"]


def check_used(values: Values) -> None:
    """Refuse a parameter that would change nothing, since its author expected that it would."""
    uses = used(values)
    for name, default in DEFAULTS.items():
        if name not in uses and values[name] != default:
            message = f"{name} has no part in this view of the lab, which takes {listed(uses)}."
            raise InputError(name, "conflict", message)


def without_usual_rows(values: Values) -> Values:
    usual = GAMES[values["game"]].usual_rows
    return values | {end: None for end in ("low", "high") if values[end] == getattr(usual, end)}
