import pytest

from pyengine import resolve
from pyengine.explain.markup import bbcode, csv_cell, markdown
from pyengine.words import printable, quote

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
AS_PHONES_TYPE = {
    "flag": SCOTLAND,
    "direction marks": "\u200fשרה\u200e \u061c",
    "wrapped name": "\u2068שרה\u2069 \u202aAnn\u202c",
    "thin spaces": "a\u2009b\u200ac\u2002d\u202fe",
    "newer emoji": "\U0001fae8\U0001fae9\U0001faea",
    "joiners": "👩\u200d🚀 soft\u00adhyphen\u2060",
}


@pytest.mark.parametrize("text", AS_PHONES_TYPE.values(), ids=AS_PHONES_TYPE)
def test_text_as_phones_type_it_stays_as_it_is(text):
    assert {show(text) for show in (printable, markdown, bbcode, csv_cell)} == {text}


def test_a_summary_keeps_a_flag():
    assert resolve(f"#v1/pool?who={SCOTLAND}&skill=1&rd=3")["summary"].startswith(SCOTLAND)


@pytest.mark.parametrize(
    "letter",
    "\x00\t\n\x1b\x7f\x9b\u2028\u202a\u202d\u202e\u2067\u2069\ud800\uffff\U000e0067",
    ids=ascii,
)
def test_what_would_move_flip_or_hide_text_is_spelled_out(letter):
    assert printable(f"a{letter}b") == f"a{ascii(letter)[1:-1]}b"


def test_an_override_is_spelled_out_even_inside_a_pair_of_marks():
    assert printable("\u2068\u202ea\u2069").isascii()


def test_a_quote_shows_the_unseen_character_that_spoils_a_number():
    assert quote("3\u200e") == "“3\\u200e”"
    assert quote(f"Ann {SCOTLAND}") == f"“Ann {SCOTLAND}”"
