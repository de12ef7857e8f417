"""Shortens names for the board, without ever cutting the part that tells two of them apart."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

KEPT_WHOLE = 10  # letters, so that "Team 1" and "Mary Jane" stay as they are
LONGEST_WORD = 14
MOST_INITIAL_LETTERS = 2  # "Christopher Will" is too like "Christopher Wils", so then the word is given in full


def short_names(names: Sequence[str]) -> list[str]:
    """The shortest form of each name that no other has: "Christopher", or "Christopher M" beside "Christopher R"."""
    return list(_short_names(tuple(names)))


@lru_cache(maxsize=64)
def _short_names(names: tuple[str, ...]) -> tuple[str, ...]:
    everyone = [name.split() for name in names]
    forms = [
        name if len(_letters(name)) <= KEPT_WHOLE else _shortened(everyone[k], everyone[:k] + everyone[k + 1 :])
        for k, name in enumerate(names)
    ]
    uses = Counter(form.casefold() for form in forms)
    return tuple(form if uses[form.casefold()] == 1 else name for form, name in zip(forms, names, strict=True))


def _shortened(words: list[str], others: list[list[str]]) -> str:
    """The first word, then the start of each later word that sets the name apart from some that are still like it."""
    kept = []
    for place, word in enumerate(words):
        theirs = ["".join(other[place : place + 1]).casefold() for other in others]
        rivals = [rival for rival in theirs if rival != word.casefold()]
        if not place:
            kept.append(_whole_word(word, rivals))
        elif rivals:
            kept.append(_later_word(word, rivals))
        others = [other for other, rival in zip(others, theirs, strict=True) if rival == word.casefold()]
    return " ".join(kept)


def _whole_word(word: str, rivals: list[str]) -> str:
    letters, half = _letters(word), LONGEST_WORD // 2
    if len(letters) <= LONGEST_WORD:
        return word
    needed = _letters_needed(letters, rivals)
    if needed <= LONGEST_WORD - 2:
        return "".join(letters[: max(needed, half + 2)]) + "…"
    return "".join([*letters[: half - 1], "…", *letters[needed - 2 : needed + half - 3]])


def _later_word(word: str, rivals: list[str]) -> str:
    letters = _letters(word)
    needed = _letters_needed(letters, rivals)
    if needed > MOST_INITIAL_LETTERS or needed >= len(letters) - 1 or any(map(str.isdigit, word)):
        return _whole_word(word, rivals)
    return "".join(letters[:needed])


def _letters_needed(letters: list[str], rivals: list[str]) -> int:
    """How many it takes to differ from every rival."""
    starts = ("".join(letters[:size]).casefold() for size in range(1, len(letters)))
    unlike = (size for size, start in enumerate(starts, 1) if not any(rival.startswith(start) for rival in rivals))
    return next(unlike, len(letters))


def _letters(text: str) -> list[str]:
    """A letter keeps its accents and vowel signs."""
    letters: list[str] = []
    for sign in text:
        if letters and (unicodedata.category(sign) in ("Mn", "Mc", "Me", "Cf") or letters[-1].endswith("\u200d")):
            letters[-1] += sign
        else:
            letters.append(sign)
    return letters
