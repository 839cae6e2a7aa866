"""A deck's check put into words."""

from pyengine.deck.cards import COMMANDER_DECK, RARITIES, Deck
from pyengine.deck.draws import Dealt, Want
from pyengine.deck.ratings import Rating, Source
from pyengine.deck.rules import Limits
from pyengine.deck.scryfall import MOST_CARDS, Problem
from pyengine.deck.verdict import CardCheck, Check, Verdict
from pyengine.words import counted, listed, quote, some_of

RULE_TITLES = {"rarity": "By rarity", "four": "Four each", "singleton": "Singleton"}
LEAGUE_TITLE = "League"
HEADLINES: dict[Verdict, str] = {
    "over": "Over the limit",
    "unknown": "Not sure yet",
    "within": "Within the limits",
}
GROUPS: dict[Verdict, str] = {
    "over": "Over their limit",
    "unknown": "Need a rarity",
    "within": "Within their limit",
}
STAGES = {"before": "As listed", "after": "Trimmed"}
SOURCES: dict[Source, str] = {
    "choice": "your choice",
    "table": "your table",
    "link": "from the link",
    "scryfall": "lowest on Scryfall",
    "printing": "this printing on Scryfall",
    "file": "lowest in the file",
}
_WHERE: dict[Source, str] = {
    "choice": "by your choice",
    "table": "in your table",
    "link": "in the link",
    "scryfall": "on Scryfall",
    "printing": "as printed",
    "file": "in the file",
}
NO_PRINTINGS = (
    "This link holds no printings, so its rarities stand as the sender found them. "
    "To go by the listed printings, paste the list itself."
)
RULINGS = (
    "Main deck, commander and sideboard count together, over all printings of a name. "
    "A maybeboard does not count, and a companion counts once, in the sideboard.",
    "A card printed at several rarities has its lowest, unless the league goes by the listed "
    "printing. Special and bonus printings count as mythic.",
    "Basic lands, and cards whose text sets a limit of their own, keep that under every rule.",
    "Trimming takes copies from the sideboard first, then the main deck, and the commander last.",
)
CREDITS = (
    "The limits by rarity are Wayne Imlach’s variant. Card data comes from Scryfall. "
    "This checker is unofficial fan content, not approved or endorsed by Wizards of the Coast or "
    "by Scryfall. Magic: The Gathering and its card names belong to Wizards of the Coast."
)

_USUAL_SIZES, _LARGEST_SIDEBOARD = (40, 60, COMMANDER_DECK), 15
_NAMES_IN_A_REMARK = 5


def limits_in_words(limits: Limits) -> str:
    """“4 of a common, 3 of an uncommon, 2 of a rare and 1 of a mythic”."""
    if len(set(limits.numbers)) == 1:
        return f"{limits.common} of any card"
    return listed(
        [f"{limits.of(each)} of {'an' if each == 'uncommon' else 'a'} {each}" for each in RARITIES]
    )


def league_summary(limits: Limits, printing: str) -> str:
    by = "its listed printing" if printing == "listed" else "its lowest printed rarity"
    return f"A deck may hold {limits_in_words(limits)}, each card going by {by}."


def summary(checked: Check) -> str:
    """The verdict in one sentence."""
    over, doubt, unread = len(checked.over), len(checked.in_doubt), len(checked.deck.unread)
    disputed = sum(bool(each.rating.rival) for each in checked.in_doubt)
    if over:
        cards = "1 card is over its limit" if over == 1 else f"{over:,} cards are over their limits"
        more = f", and {doubt:,} more may be" if doubt else ""
        return f"{cards}, by {counted(checked.freed, 'copy', 'copies')}{more}."
    doubts = []
    if doubt > disputed:
        doubts.append(f"{counted(doubt - disputed, 'card needs', 'cards need')} a rarity")
    if disputed:
        doubts.append(f"the link may be wrong about {counted(disputed, 'card')}")
    if unread:
        doubts.append(f"{counted(unread, 'line')} could not be read")
    if doubts:
        return f"No card is surely over its limit, but {listed(doubts)}."
    if by_hand := len(_set_by_sender(checked)):
        rarities = counted(by_hand, "rarity", "rarities")
        return f"Every card is within its limit, going by {rarities} that the sender set by hand."
    return "Every card is within its limit."


def _set_by_sender(checked: Check) -> list[CardCheck]:
    return [each for each in checked.cards if each.rating.source == "link" and each.rating.by_hand]


def cautions(checked: Check) -> list[str]:
    """Why the reader of a shared deck may not want to take the link's word."""
    said = []
    if by_hand := _set_by_sender(checked):
        cards = [f"{each.card.name} ({each.rating.rarity})" for each in by_hand]
        said.append(f"The sender set by hand: {some_of(len(cards), cards[:_NAMES_IN_A_REMARK])}.")
    disputed = [each for each in checked.cards if each.rating.rival]
    said += [f"{each.card.name}: {origin(each)}." for each in disputed[:_NAMES_IN_A_REMARK]]
    if more := len(disputed[_NAMES_IN_A_REMARK:]):
        said.append(f"The link disagrees on {counted(more, 'more card')}, each marked below.")
    return said


def tally(checked: Check) -> str:
    """The verdict in a few words, to set beside other rules'."""
    if checked.over:
        return f"{len(checked.over):,} over"
    return "Not sure" if checked.verdict == "unknown" else "Within"


def standing(each: CardCheck) -> str:
    """What the limit means for one card."""
    if each.limit is None and each.rating.rival and each.verdict != "within":
        return f"at least {each.excess:,} too many either way" if each.over else "in dispute"
    if each.rating.exemption == "any":
        return "any number allowed"
    if each.limit is None:
        if each.rating.rival:
            return "within either way"
        if each.over:
            return f"at least {each.excess:,} too many at any rarity"
        return "needs a rarity" if each.verdict == "unknown" else "within at any rarity"
    limit = f"{'limit' if each.rating.exemption is None else 'its own limit is'} {each.limit}"
    return f"{limit}, so {each.excess:,} too many" if each.over else limit


def origin(each: CardCheck) -> str:
    """Where the card's rarity came from, or why it has none."""
    rating = each.rating
    if rating.rival:
        return f"{_claim(rating)}, but {_claim(rating.rival)}"
    if rating.source == "link" and rating.by_hand:
        return "set by the sender"
    if rating.source:
        return SOURCES[rating.source]
    return "not found on Scryfall" if rating.missing else ""


def _claim(rating: Rating) -> str:
    own = "any number" if rating.exemption == "any" else f"up to {rating.exemption}"
    return f"{rating.rarity if rating.exemption is None else own} {_WHERE[rating.source or 'link']}"


def card_in_words(each: CardCheck) -> str:
    rarity = each.rating.rarity or ("rarity unknown" if each.rating.exemption is None else "")
    about = ", ".join(filter(None, (rarity, origin(each))))
    return f"{each.card.copies:,} {each.card.name}{about and f' ({about})'}: {standing(each)}"


def size(deck: Deck) -> str:
    side = f" and {deck.sideboard:,} in the sideboard" if deck.sideboard else ""
    return f"{counted(deck.main, 'card')} in the main deck{side}."


def remarks(checked: Check) -> list[str]:
    """What is worth knowing and does not change the verdict."""
    deck = checked.deck
    said = list(deck.notes)
    limited, constructed, commander = _USUAL_SIZES
    if deck.copies_in("commander"):
        if deck.main not in (constructed, commander):
            said.append(f"A Commander deck has {commander} cards; this one has {deck.main:,}.")
    elif deck.main < constructed:
        said.append(
            f"A main deck has at least {constructed} cards, or {limited} in a draft; "
            f"this one has {deck.main:,}."
        )
    if deck.sideboard > _LARGEST_SIDEBOARD:
        said.append(
            f"A constructed sideboard has up to {_LARGEST_SIDEBOARD} cards; "
            f"this one has {deck.sideboard:,}."
        )
    if filed := sum(each.rating.source == "file" for each in checked.cards):
        said.append(
            f"For {counted(filed, 'card')} only the file’s rarity is known, "
            "so the lowest in the file is used."
        )
    if missing := [each.card.name for each in checked.cards if each.rating.missing]:
        names = some_of(len(missing), [quote(name) for name in missing[:_NAMES_IN_A_REMARK]])
        said.append(f"Scryfall does not know {names}. Check the English spelling.")
    return said


def trimming(checked: Check, trimmed: Deck) -> str:
    """What trimming does, and what it cannot settle."""
    deck = checked.deck
    said = "Nothing needs to be trimmed."
    if checked.freed:
        said = f"Trimming frees {counted(checked.freed, 'slot')}"
        main, side = deck.main - trimmed.main, deck.sideboard - trimmed.sideboard
        if main and side:
            said += f": {main:,} in the main deck and {side:,} in the sideboard."
        else:
            said += " in the main deck." if main else " in the sideboard."
    elif checked.verdict == "unknown":
        said = "Nothing is trimmed yet."
    least = min(checked.limits.numbers)
    unsure = sum(
        each.limit is None and each.rating.exemption is None and each.card.copies > least
        for each in checked.cards
    )
    if unsure:
        said += f" {counted(unsure, 'card')} with no sure rarity may need more trimming."
    if deck.unread:
        said += f" The list leaves out {counted(len(deck.unread), 'unread line')}."
    return said


def variety(checked: Check) -> str:
    """Distinct cards before and after trimming."""
    before, after = len(checked.cards), checked.distinct_after
    said = f"The deck has {counted(before, 'distinct card')}"
    fewest, most = checked.new_cards
    if not most:
        return f"{said}." if after == before else f"{said}, and {after:,} after trimming."
    span = f"{after + fewest:,}" + (f" to {after + most:,}" if most > fewest else "")
    return f"{said}. Trimmed, and refilled with new cards, it has {span}."


def holding(wants: list[Want], need: str, start: str) -> str:
    """The title of a chart or a table of chances."""
    names = [f"{want.copies} copies of " * (want.copies > 1) + want.name for want in wants]
    cards = listed(names, "and" if need == "all" else "or")
    return f"The chance of holding {cards}, on the {start}"


def hand_in_words(hand: list[Dealt]) -> str:
    # Semicolons, since names hold commas.
    return "; ".join(card.name + " (a freed slot after trimming)" * card.cut for card in hand)


def lookup_notice(cards: int) -> str:
    return f"Sending {counted(cards, 'card name')} to Scryfall to look up rarities."


def lookup_cut_short(left_out: int) -> str:
    return (
        f"One lookup takes the {MOST_CARDS:,} cards with the most copies. "
        f"Look up again for the other {left_out:,}."
    )


def lookup_problem(problem: Problem, wait: int = 0) -> str:
    cause = {
        "unreachable": "Scryfall could not be reached",
        "busy": f"Scryfall needs a pause of {counted(wait, 'second')}",
        "withheld": f"Scryfall could not be reached, or needs a pause of {counted(wait, 'second')}",
        "bad-reply": "Scryfall’s reply could not be used",
    }[problem]
    return f"{cause}, so some cards were not looked up."
