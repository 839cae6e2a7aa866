"""A link from the command line: given whole, or as words such as `pool skill=3 rd=4`."""

import argparse

from pyengine.errors import InputError
from pyengine.limits import LINK_LENGTH, check_text
from pyengine.links import grammar
from pyengine.words import quote


def add_link_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("link", help="a link in quotes, or a mode such as pool")
    parser.add_argument(
        "words", nargs="*", default=[], metavar="name=value", help="the mode's parameters"
    )
    parser.add_argument("--json", action="store_true", help="print JSON for programs")


def is_mode_name(word: str) -> bool:
    return word.isalpha()


def link_from(arguments: argparse.Namespace) -> str:
    """In words, a value is plain text: nothing in it needs escaping."""
    link: str = arguments.link
    if not is_mode_name(link):
        if arguments.words:
            message = (
                f"Give a link alone, or a mode with words; {quote(arguments.words[0])} is extra."
            )
            raise InputError("link", "format", message)
        return link
    return grammar.join(grammar.Parts(link, tuple(map(_pair, arguments.words))))


def _pair(word: str) -> tuple[str, str]:
    name, _, value = word.partition("=")
    if not name.replace("_", "").replace("-", "").isalnum():
        raise InputError("link", "format", f"Words look like skill=3, not {quote(word)}.")
    text = value and check_text(name, value, LINK_LENGTH)
    return name, ",".join(map(grammar.encode, text.split(",")))
