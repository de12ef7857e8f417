"""Reads a distance as people type it: "1,250", "1 250 km"."""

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


def read_distance(text: str) -> int:
    plain = " ".join(unicodedata.normalize("NFKC", text).split())
    found = DISTANCE.fullmatch(plain) if len(plain) <= 30 else None
    if not found:
        raise Malformed(f"{quoted(text)} is not a distance. Type a whole number, such as 1250 or 1,250 km.")
    number = found["number"]
    if whole := WHOLE.fullmatch(number):
        return int(re.sub(r"\D", "", whole["whole"]))
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", number):
        digits = number.replace(".", "")
        raise Malformed(f"{quoted(text)} could mean {digits} or about {float(number):.0f}. Type the one you mean.")
    raise Malformed(f"{quoted(text)} is not clearly a whole number. Type the distance in plain digits, such as 1250.")
