"""Notation from other dice tools that a formula cannot hold, so that a refusal can name it."""

import re

# Each pattern is tried at the place where reading stopped. The first to match names the kind.
_KINDS = (
    (r"(?<=!)p", "penetrating dice (!p)", "! or x explodes in full"),
    (r"(?<=!)\d", "a number after !", "write x5 or x>=5 to explode on other faces"),
    (r"(?<=x)o|(?<=!)o|(?<=r)a", "exploding once (xo, !o, ra)", "! or x goes on up to 9 times"),
    (r"(?<=\))d[\d%f]|(?<=d)\(", "dice worked out by a formula", "write plain numbers, as in 2d6"),
    (r"(?<=d)[{\[]", "dice with faces of their own", "dice run from 1 up, or are dF"),
    (r"(?<=df)\.", "variant Fate dice (dF.1)", "write dF"),
    (r"(?<=d)c(?![a-z])", "coins (dc)", "write d2"),
    (r"floor|ceil|round|abs|sqrt|pow|m(?:in|ax)\(", "functions", "/ rounds down by itself"),
    (
        r"(?:dis)?adv|dis(?![a-z])|(?<=d)is(?:adv|$)",
        "advantage as a word",
        "write 2d20kh or 2d20kl",
    ),
    (r"c[fs](?![a-z])", "critical ranges (cs, cf)", "cs counts dice, and f takes failures away"),
    (r"even|odd", "counting even or odd dice", "a test is =, >, >=, < or <="),
    (r"sf(?![a-z])", "subtracting failed faces (sf)", "f takes 1 away for each"),
    (r"ms(?![a-z])", "a margin of success (ms)", "subtract the target"),
    (r"s[ad]?(?![a-z])", "sorting (s, sa, sd)", "leave it out, as it changes no total"),
    (r"mt?(?![a-z])", "matching dice (m, mt)", "a game of your own can use matches()"),
    (r"uo?(?![a-z])", "unique dice (u)", ""),
    (r"i?e(?![a-z])", "exploding written as e", "write x, or ! to add to the same die"),
    (r"ir\d", "rerolling written as ir", "write r"),
    (r"t\d", "a target written as t", "write >=, as in 6d10>=7"),
    (r"b\d*$", "counting botches (b)", "write =1 to count ones"),
    (r"p[hl]?[\d<>]", "dropping written as p", "write dl or dh"),
    (r"(?<=k)[<>]", "keeping by a test", "keep a number of dice, as in kh3"),
    (r"x\(?\d|×|÷", "that sign", "write * or /, and use a batch to repeat a roll"),
    (r"\^|(?<=\*)\*", "powers", ""),
    (r"(?<=/)/", "the sign //", "/ rounds down by itself"),
    (r"%", "remainders (%)", ""),
    (r"\.\d", "decimals", "use whole numbers, as in *3/2"),
    (r"(?<==)[=<>]|!=|(?<=<)>|[≥≤≠]", "that test", "a test is =, >, >=, < or <="),
    (r"@|\$|\?\{", "values from a character sheet or a prompt", "write the number"),
    (r"[;|]", "several rolls at once", "use a batch"),
    (r"^[/!][a-z]", "chat commands other than /r, /roll and !r", "give the formula alone"),
)


def foreign_notation(text: str, at: int) -> str | None:
    for pattern, kind, instead in _KINDS:
        if re.compile(pattern).match(text, at):
            return f"Sixfold does not read {kind}" + f"; {instead}" * bool(instead)
    return None
