"""Whether two spellings may be one child's name."""

import unicodedata
from difflib import SequenceMatcher

TYPO = 0.75  # how alike two spellings must be: Jon and John are, Ada and Ava are not


def bare(name: str) -> str:
    """Without capitals, accents and punctuation."""
    signs = unicodedata.normalize("NFKD", name.casefold())
    kept = (sign for sign in signs if not "\u0300" <= sign <= "\u036f")
    return " ".join("".join(" " if unicodedata.category(sign)[0] == "P" else sign for sign in kept).split())


def closeness(one: str, other: str) -> float:
    """From 0, for different names, to 1. Accents, a typo, an added surname and its place keep a name close."""
    ours, theirs = bare(one).split(), bare(other).split()
    if ours and sorted(ours) == sorted(theirs):
        return 1
    fewer, more = sorted((ours, theirs), key=len)
    if fewer and all(word in more for word in fewer):
        return 0.9
    if not ours or len(ours) != len(theirs):
        return 0
    # Word by word, so that a shared surname does not make twins one child.
    ratio = min(
        1 if _is_initial(a, b) else SequenceMatcher(None, a, b).ratio() for a, b in zip(ours, theirs, strict=True)
    )
    return 0.9 * ratio if ratio >= TYPO else 0


def _is_initial(one: str, other: str) -> bool:
    return one == other[0] or other == one[0]
