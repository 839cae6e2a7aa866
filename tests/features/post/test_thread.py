"""Check links reads a link rightly, or gives a caution."""

from urllib.parse import quote

import pytest

from tests.features.post.kit import check, codes

ROLL = "#v1/pool?seed=ember&skill=3&rd=4"
URL = f"https://a.example/{ROLL}"
ART = "#v1/art?seed=ember&column=hard&rating=2"


def found(text):
    return [(row["link"], codes(row)) for row in check(text)["links"]]


@pytest.mark.parametrize(
    "text",
    [
        ROLL,
        ROLL[1:],
        f"See {URL}.",
        f"(<{URL}>)",
        f"**{ROLL}**, ||spoiler||",
        f"“{ROLL}”!",
        *(URL + marks for marks in ("…", "🎲", "\u200b", "(ouch)", "... next")),
        *(URL.replace("&", escaped) for escaped in ("\\&", "&amp;", "&#38;")),
        f"[url={URL}]{URL}[/url]",
        f"[{URL}]({URL})",
        f'<a href="{URL}">roll</a>',
        f"[url={URL}]{URL[:-14]}…{URL[-7:]}[/url]",
        f"[url={URL}]{URL[:-14]} ... {URL[-7:]}[/url]",
        f"[url={URL}]https://a.example/#v1/po…[/url]",
        f"[{URL[:-14]}...]({URL})",
        f"https://scan.example/?url={quote(URL, safe='')}&data=05%7C02&reserved=0",
        f"https://scan.example/url?q={quote(URL, safe=':/?')}&sa=D",
        f"https://scan.example/?url={quote(quote(URL, safe=''))}&data=05",
        f"https://a.example/#{quote(ROLL[1:], safe='')}.",
        f"https://a.example/#{quote(ROLL[1:])}",
        URL.replace("&rd", "\n> &rd"),
        URL.replace("&rd", "&\r\nrd"),
        URL.replace("ember", "em\nber"),
        URL.replace("?", "\n?"),
    ],
)
def test_an_honest_link_is_found_once_in_any_dress(text):
    assert found(text) == [(ROLL, [])]


def test_a_parameter_wrapped_to_the_next_line_is_read():
    assert found(ART.replace("&rating", "\n&rating")) == [(ART, [])]
    assert found(ART.replace("rating", "rat\ning")) == [(ART, [])]


@pytest.mark.parametrize(
    ("text", "link"),
    [
        (f"(**{ROLL}&label=a*b**)", ROLL.replace("?", "?label=a%2Ab&")),
        (ROLL.replace("?", "?label=Climb(wall)&"), ROLL.replace("?", "?label=Climb%28wall%29&")),
        ("#v1/free?formula=5d6>3, or so", "#v1/free?formula=5d6%3E3"),
    ],
)
def test_marks_inside_a_link_do_not_cut_it_short(text, link):
    assert found(text) == [(link, [])]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Look at #v1/free?seed=a&formula=5d6!", "two-readings"),
        (r"#v1/pool?seed=ember\&skill=3&rd=4", "two-readings"),
        ("#v1/mini?seed=ember🎲", "two-readings"),
        ("#v1/art?seed=ember&column=hard\nrating=2", "cut-short"),
        ("https://scan.example/?u=https-3A__a.example_-23v1_pool-3Fseed-3Dember", "missed"),
    ],
)
def test_a_doubtful_reading_gets_a_caution(text, code):
    report = check(text)
    assert [codes(row) for row in report["links"]] == [[code]]
    assert report["summary"].endswith("1 to look at.")


def test_link_text_that_is_another_roll_is_not_taken_for_a_shortening():
    other = URL.replace("rd=4", "rd=2")
    assert [flags for _, flags in found(f"[url={URL}]{other}[/url]")] == [[], ["reused-seed"]]
