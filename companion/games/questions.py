"""What a throw asks the class: the question, its answer, and a hint for a first wrong try."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import accumulate
from typing import Any, Literal

from companion.games import pieces
from companion.games.pieces import Piece

Ask = dict[str, Any]  # a question as it is saved and published, without its text


class Skill(StrEnum):
    ADDITION = "addition"
    SUBTRACTION = "subtraction"
    MULTIPLICATION = "multiplication"
    PLACE_VALUE = "place value"
    COMPARING = "comparing"
    MATCHING = "matching"  # spotting a face, a double or a run
    PROBABILITY = "probability"


@dataclass(frozen=True, kw_only=True)
class Question:
    """Its text, kind and choices are shown before the result, so they must read alike whatever was thrown."""

    text: str
    answer: int
    skill: Skill
    hint: str  # a way to the answer, never the answer
    view: Sequence[Piece] = ()  # the hint's picture
    facts: Sequence[str] = ()  # such as "6 + 5", "10 − 3" or "4 × 5"
    kind: Literal["number", "space", "player"] = "number"
    also_right: Sequence[int] = ()
    choices: Sequence[tuple[int, str]] = ()  # the value and label of each, for the kind "player"

    def ask(self) -> Ask:
        return {
            "kind": self.kind,
            "answer": self.answer,
            "accepted": sorted({self.answer, *self.also_right}),
            "choices": [{"value": value, "label": label} for value, label in self.choices],
            "skill": self.skill.value,
            "facts": list(dict.fromkeys(self.facts)),
            "hint": {"text": self.hint, "view": list(self.view)},
        }


def addition_facts(numbers: Sequence[int]) -> list[str]:
    """Those met in adding from the left: 2, 3 and 4 give "2 + 3" and "5 + 4"."""
    return [f"{total} + {number}" for total, number in zip(accumulate(numbers), numbers[1:], strict=False)]


def adding(text: str, dice: Sequence[int], start: int = 0) -> Question:
    """The sum of the dice, added to `start`."""
    if start:
        hint = f"Start at {start} and count on, one for each spot."
    else:
        hint = "Start with the largest die and count on." if dice[1:] else "Count the spots."
    return Question(
        text=text,
        answer=start + sum(dice),
        skill=Skill.ADDITION,
        hint=hint,
        view=[pieces.dice("Add these" if start or dice[1:] else "Count these", dice)],
        facts=addition_facts(dice) + (addition_facts([start, sum(dice)]) if start else []),
    )


def taking_away(text: str, start: int, dice: Sequence[int]) -> Question:
    """What is left of `start` when the sum of the dice is taken away, but never less than 0."""
    enough = sum(dice) <= start
    return Question(
        text=text,
        answer=max(0, start - sum(dice)),
        skill=Skill.SUBTRACTION,
        hint=f"Start at {start} and count back, one for each spot." + " Stop when nothing is left." * (not enough),
        view=[pieces.dice("Take these away", dice)],
        facts=addition_facts(dice) + [f"{start} − {sum(dice)}"] * enough,
    )


def spotting(text: str, answer: int, hint: str, dice: Sequence[int]) -> Question:
    """For a throw that needs no sum, only a look at the dice and the rule."""
    return Question(text=text, answer=answer, skill=Skill.MATCHING, hint=hint, view=[pieces.dice("Look again", dice)])
