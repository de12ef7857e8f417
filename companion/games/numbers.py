"""Reads a number or a distance as people type it: "1,250", "1 250 km"."""

import re
import unicodedata

from companion.games.errors import Malformed
from companion.games.words import quoted

UNIT = r"kms?|kilomet(?:er|re)s?|mi|miles?|m|met(?:er|re)s?|yd|yards?|ft|feet|steps?"
DISTANCE = re.compile(rf"(?P<number>\d(?:[\d ,.'’]*\d)?) ?(?:(?:{UNIT})\.?)?", re.IGNORECASE)
WHOLE = re.compile(
    r"""(?P<whole>\d+
        | [1-9]\d{0,2} (?P<mark>[ ,'’]) \d{3} (?:(?P=mark)\d{3})*  # 1,250 and 1 250
        | [1-9]\d?,\d\d,\d{3}                                      # 1,00,000, as in India
    )(?:[.,]00?)?""",
    re.VERBOSE,
)
LONGEST = 30  # characters


def read_whole(text: str) -> int | None:
    """None unless it is clearly a whole number."""
    found = WHOLE.fullmatch(_plain(text))
    return int(re.sub(r"\D", "", found["whole"])) if found else None


def read_distance(text: str) -> int:
    found = DISTANCE.fullmatch(_plain(text))
    if not found:
        raise Malformed(f"{quoted(text)} is not a distance. Type a whole number, such as 1250 or 1,250 km.")
    number = found["number"]
    if (whole := read_whole(number)) is not None:
        return whole
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", number):
        digits = number.replace(".", "")
        raise Malformed(f"{quoted(text)} could mean {digits} or about {float(number):.0f}. Type the one you mean.")
    raise Malformed(f"{quoted(text)} is not clearly a whole number. Type the distance in plain digits, such as 1250.")


def _plain(text: str) -> str:
    plain = " ".join(unicodedata.normalize("NFKC", text).split())
    return plain if len(plain) <= LONGEST else ""
