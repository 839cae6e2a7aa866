"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from pyengine import resolve
from pyengine.art import COLUMNS
from pyengine.cli import main
from pyengine.features.art.words import band_words
from pyengine.pool import DIFFICULTIES, Basic

ROOT = Path(__file__).parent.parent
PAGES = {
    path.name: (path, path.read_text(encoding="utf-8"))
    for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
}
RULES = PAGES["rules.md"][1]


def found(pattern):
    """(page, match) for each match in the manual. There must be some."""
    hits = [
        pytest.param(name, match, id=f"{name}-{index}")
        for name, (_, text) in PAGES.items()
        for index, match in enumerate(re.findall(pattern, text, re.DOTALL))
    ]
    assert hits
    return hits


@pytest.mark.parametrize("page", [name for name, (_, text) in PAGES.items() if "```pycon" in text])
def test_python_examples(page):
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", PAGES[page][1], re.DOTALL))
    test = doctest.DocTestParser().get_doctest(examples, {}, page, page, 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert results.attempted
    assert not results.failed


@pytest.mark.parametrize(("page", "block"), found(r"```console\n(.*?)```"))
def test_command_examples(page, block, capsys):
    for example in ("\n" + block).split("\n$ ")[1:]:
        command, _, shown = example.partition("\n")
        program, *words = shlex.split(command)
        assert program == "sixfold"
        assert main(words) == 0
        assert capsys.readouterr().out.splitlines() == shown.splitlines()


@pytest.mark.parametrize(("page", "link"), found(r"[`(](#v1/\w+\?[\w=&%,+-]+)[`)]"))
def test_example_links_open(page, link):
    assert resolve(link)["summary"]


@pytest.mark.parametrize(("page", "target"), found(r"\]\((?!#|https:)([^)#]+)"))
def test_links_between_pages(page, target):
    assert (PAGES[page][0].parent / target).exists()


def test_the_readme_lists_every_page():
    assert set(re.findall(r"\(docs/([\w-]+\.md)\)", PAGES["README.md"][1])) == set(PAGES) - {
        "README.md"
    }


@pytest.mark.parametrize(("link", "said"), re.findall(r"\]\((#v1/[^)]+)\): ([^.]+)\.", RULES))
def test_the_rules_quote_each_example_s_verdict(link, said):
    assert resolve(link)["verdict"].lower() == said.lower()


def test_the_rules_tables_are_the_engine_s():
    for rd, name in DIFFICULTIES.items():
        fives = [Basic(sixes + 1, rd).roll([6] * sixes + [5]) for sixes in range(5)]
        needed = next(sixes for sixes, roll in enumerate(fives) if roll.score > 0)
        assert f"| {rd} | {name} | {needed or 'none'} |" in RULES
    for row in zip(*map(band_words, COLUMNS.values()), strict=True):
        assert f" | {' | '.join(row)} |" in RULES
