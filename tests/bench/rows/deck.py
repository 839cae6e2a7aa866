"""A collection's check grows in step with its length."""

from statistics import median

from pyengine.deck import check, read_deck
from tests.bench.kit import Row, clear_caches, share_at_most, under

SHAPES = {
    "text": ("", "{copies} Example Card {number} (M11) {number} *F*\n"),
    "CSV": ("Name,Rarity,Quantity\n", '"Example, Card {number}",common,{copies}\n'),
}


def timed(bench, shape, lines):
    """Read and judge `lines` different cards, one in five of them held five times."""
    header, row = SHAPES[shape]
    rows = (row.format(number=n, copies=n % 5 + 1) for n in range(lines))
    data = (header + "".join(rows)).encode()
    time, checked = bench.time(lambda: check(read_deck(data)), clear_caches, repeats=1)
    assert (checked.deck.main, len(checked.over)) == (3 * lines, lines // 5)
    return time


def rows(bench):
    for shape in SHAPES:
        # The sizes take turns, so that a slow spell of the computer falls on both.
        turns = [[timed(bench, shape, n) for n in (1_000, 10_000)] for _ in range(bench.repeats)]
        short, long = map(median, zip(*turns, strict=True))
        what = f"Check a 10,000-line collection, {shape}"
        yield Row(what, long, target=under(1_000))
        yield Row(f"{what}: growth", long, "ms", short, "1,000 lines", share_at_most(13))
