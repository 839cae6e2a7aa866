"""Users' text made safe to paste: it stays text in Markdown, in BBCode and in a spreadsheet."""

import re

from pyengine.words import printable

# Chat apps and forums find mentions, addresses, references and :emoji: after they have undone
# any backslash, so only a character in between stops them. This one has no width.
_GAP = "\u200b"
_LIVE = re.compile(r"[@#:](?=\S)|www(?=\.)|(?<=[^\W\d])\.(?=\w+/)", re.IGNORECASE)
_MARKDOWN = re.compile(r"[\\`*_~|\[\]<>#&$^]|^[-+=]|(?<=\d)[.)](?=\s|$)")
_LIST_NUMBER = re.compile(r"\d+")
_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?")
# Spreadsheets in much of Europe split a row at semicolons, so a cell can start after one too.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[-+=@－＋＝＠])""")


def _inert(text: str) -> str:
    return _LIVE.sub(lambda live: live[0] + _GAP, printable(text))


def markdown(text: str) -> str:
    """One line that Discord and GitHub show as written, in a sentence, in bold or in a table.

    Spaces at either end go, as they would open a code block or spoil the marks around the text.
    """
    line = _inert(text).strip()

    def escape(mark: re.Match[str]) -> str:
        plain = mark[0] in ".)" and not _LIST_NUMBER.fullmatch(line, 0, mark.start())
        return mark[0] if plain else "\\" + mark[0]

    return _MARKDOWN.sub(escape, line)


def bbcode(text: str) -> str:
    """One line that opens no tag. Forums share no escape, so each bracket gets a gap after it."""
    return _inert(text).replace("[", "[" + _GAP)


def csv_cell(text: str) -> str:
    """A cell that no spreadsheet runs as a formula. Quoting it is the `csv` module's job."""
    return text if _NUMBER.fullmatch(text) else _FORMULA.sub(r"\1'", printable(text))
