import io
import json
import sys
from dataclasses import dataclass

import pytest

from pyengine.cli import main
from pyengine.deck import scryfall
from tests.deck.stand_in import StandIn


@pytest.fixture
def stand_in():
    with StandIn() as server:
        yield server


@dataclass
class Printed:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    def column(self, key):
        return {card["name"]: card[key] for card in self.json["cards"]}


@pytest.fixture
def sixfold_deck(stand_in, tmp_path, monkeypatch, capsys):
    """Run the command on a list, with the stand-in for Scryfall and an empty cache."""
    monkeypatch.setenv("SIXFOLD_SCRYFALL", stand_in.url)
    monkeypatch.setenv("SIXFOLD_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(scryfall, "GAP", 0)

    def run(text, *flags, file="-"):
        data = text.encode() if isinstance(text, str) else text
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        status = main(["deck", str(file), *map(str, flags)])
        return Printed(status, *capsys.readouterr())

    return run
