"""Reads a number or a distance as people type it: "1,250" in English, "1.250 km" in German."""

import re
import unicodedata
from functools import cache

from babel.units import format_unit

from companion.messages import ENGLISH, Malformed, Wording, msg, quoted

ENGLISH_UNIT = r"kms?|kilomet(?:er|re)s?|mi|miles?|m|met(?:er|re)s?|yd|yards?|ft|feet|steps?"
DISTANCE = re.compile(r"(?P<number>\d(?:[\d ,.'’]*\d)?) ?(?:(?P<unit>[^\W\d]+)\.?)?")
LONGEST = 30  # characters


def read_whole(text: str, language: str = ENGLISH) -> int | None:
    """None unless it is clearly a whole number."""
    group = "," if Wording(language).decimal_mark == "." else "."
    found = re.fullmatch(
        rf"""(?P<whole>\d+
            | [1-9]\d{{0,2}} (?P<mark>[ {group}'’]) \d{{3}} (?:(?P=mark)\d{{3}})*  # 1,250 and 1 250
            | [1-9]\d? [{group}] \d\d [{group}] \d{{3}}                            # 1,00,000, as in India
        )(?:[.,]00?)?""",
        _plain(text),
        re.VERBOSE,
    )
    return int(re.sub(r"\D", "", found["whole"])) if found else None


def read_distance(text: str, language: str = ENGLISH) -> int:
    found, given = DISTANCE.fullmatch(_plain(text)), quoted(text)
    if not found or (found["unit"] and not _units(language).fullmatch(found["unit"])):
        raise Malformed(msg("{given} is not a distance. Type a whole number, such as 1250 or 1250 km.", given=given))
    if (whole := read_whole(found["number"], language)) is not None:
        return whole
    if parts := re.fullmatch(r"([1-9]\d{0,2})[.,](\d{3})", found["number"]):
        large = int(parts[1] + parts[2])
        unclear = msg(
            "{given} could mean {large} or about {small}. Type the one you mean.",
            given=given,
            large=large,
            small=round(large / 1000),
        )
        raise Malformed(unclear)
    raise Malformed(
        msg("{given} is not clearly a whole number. Type the distance in plain digits, such as 1250.", given=given)
    )


@cache
def _units(language: str) -> re.Pattern[str]:
    names = (
        format_unit(count, f"length-{unit}", "long", locale=language).split()[-1]
        for unit in ("kilometer", "meter", "mile", "yard", "foot")
        for count in (1, 2)
    )
    return re.compile("|".join([ENGLISH_UNIT, *map(re.escape, names)]), re.IGNORECASE)


def _plain(text: str) -> str:
    plain = " ".join(unicodedata.normalize("NFKC", text).split())
    return plain if len(plain) <= LONGEST else ""
