"""What a throw asks, at each level, and how an answer is judged."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Literal, NamedTuple, TypedDict

from msgspec import Meta

from companion.games.actions import Index
from companion.games.pieces import Piece
from companion.messages import Text, Words, joined, maths, msg
from companion.messages.meanings import internal, public

BOX = "▢"
LEFT_OUT = "…"  # a part of a sum that the child must work out on the way to the box
CHOICES_FOR_SUPPORT = 3
Level = Literal["support", "core", "stretch"]
QuestionKind = Literal["number", "space", "cell", "player", "choice"]


class Skill(StrEnum):
    ADDITION = "addition"
    SUBTRACTION = "subtraction"
    MULTIPLICATION = "multiplication"
    TIMES_TABLES = "times tables"
    PLACE_VALUE = "place value"
    DECIMALS = "decimals"
    COMPARING = "comparing"
    MATCHING = "matching"  # spotting a face, a double or a run
    PROBABILITY = "probability"


SKILL_NAMES: dict[str, Text] = {
    Skill.ADDITION: msg("Addition"),
    Skill.SUBTRACTION: msg("Subtraction"),
    Skill.MULTIPLICATION: msg("Multiplication"),
    Skill.TIMES_TABLES: msg("Times tables"),
    Skill.PLACE_VALUE: msg("Place value"),
    Skill.DECIMALS: msg("Decimals"),
    Skill.COMPARING: msg("Comparing"),
    Skill.MATCHING: msg("Matching"),
    Skill.PROBABILITY: msg("Probability"),
}


class SpaceAnswer(TypedDict):
    """Exactly this position on a track, where a number could mean either of two spaces."""

    space: Index


Answer = Annotated[int, Meta(ge=0, le=2**53 - 1)] | SpaceAnswer


class AnswerChoice(TypedDict):
    value: int
    label: Words


class Hint(TypedDict):
    text: Text
    view: list[Piece]


class Posed(TypedDict):
    text: Annotated[Text, public("The question as a sentence.")]
    sum: Annotated[Words, public("The same as a sum, such as `3 + ▢ = 10`, or empty.")]
    view: Annotated[list[Piece], internal("Its picture, as pieces.")]
    kind: Annotated[QuestionKind, public("What an answer is: `number`, `space`, `cell`, `player` or `choice`.")]
    choices: Annotated[
        list[AnswerChoice],
        public("Answers to choose from, each with `value` and `label`. At `support` there are three."),
    ]


class ShownQuestion(Posed):
    """All that may be seen while it is open."""

    tries: Annotated[int, public("Wrong answers so far: 0 or 1.")]
    hint: Annotated[Hint | None, public("Null until a wrong try, except at `support`. Then it has `text`.")]


class Ask(Posed):
    """With its answer."""

    hint: Hint
    answer: int
    accepted: list[int]
    solved: Words
    skill: Skill
    facts: list[str]


class Throw(NamedTuple):
    """What a game makes a question from."""

    player: int
    name: Text
    dice: list[int]
    had: int  # see Game.starting_number


class Fact(NamedTuple):
    written: str  # "6 + 5", "10 − 3" or "4 × 5"
    result: int  # what a child has who got this far and stopped


class Verdict(NamedTuple):
    right: bool
    given: int
    facts: list[str]  # those that this answer put to the test
    missed: list[str]  # those of them that the child did not get past


@dataclass(frozen=True, kw_only=True)
class Question:
    """A game writes one for `core` and one for `stretch`. `support` is `core` with the hint and three choices."""

    text: Text
    sum: str = ""  # with a BOX for the answer
    view: Sequence[Piece] = ()
    answer: int
    skill: Skill
    hint: Text  # a way to the answer, never the answer
    hint_view: Sequence[Piece] = ()  # without one, the question's picture stays
    facts: Sequence[Fact] = ()  # in the order in which they are needed
    kind: QuestionKind = "number"
    also_right: Sequence[int] = ()
    choices: Sequence[tuple[int, Words]] = ()  # the value and label of each, where a number cannot be typed
    slips: Sequence[int] = ()  # likely wrong answers
    step: int = 1  # how far apart sensible answers are, as when scores go in fives
    level: Level = "core"
    seed: int = 0  # differs from throw to throw, so that the right choice is not always in the same place

    @property
    def accepted(self) -> list[int]:
        return sorted({self.answer, *self.also_right})

    @property
    def sum_text(self) -> Words:
        return self.sum and maths(self.sum)

    @property
    def solved(self) -> Words:
        """The sum with its answer, if it has nothing else left to find."""
        return "" if not self.sum or LEFT_OUT in self.sum else maths(self.sum.replace(BOX, self.written(self.answer)))

    def shown(self, tries: int = 0, given: int | None = None) -> ShownQuestion:
        """`given` is the last wrong answer, as its verdict has it."""
        hint = self.hint_for(given) if tries or self.level == "support" else None
        return ShownQuestion(**self._posed(), tries=tries, hint=hint)

    def ask(self) -> Ask:
        return Ask(
            **self._posed(),
            hint=self.hint_for(None),
            answer=self.answer,
            accepted=self.accepted,
            solved=self.solved,
            skill=self.skill,
            facts=written_facts(self.facts),
        )

    def judge(self, answer: int | SpaceAnswer) -> Verdict:
        given = answer if isinstance(answer, int) else answer["space"]
        facts = written_facts(self.facts)
        if given in self.accepted:
            return Verdict(True, given, facts, [])
        passed = written_facts(self.facts[: self._facts_passed(given)])
        return Verdict(False, given, facts, [fact for fact in facts if fact not in passed])

    def hint_for(self, given: int | None) -> Hint:
        if given is not None and (passed := self._facts_passed(given)):
            text = msg("{given} is a good start, but there is more to do.", given=self.facts[passed - 1].result)
            return Hint(text=joined([text, self.hint]), view=list(self.hint_view))
        return Hint(text=self.hint, view=list(self.hint_view))

    def written(self, value: int) -> str:
        """An answer in digits."""
        return str(value)

    def label(self, value: int) -> Words:
        """An answer as it is shown."""
        return dict(self.choices).get(value) or maths(self.written(value))

    def mistakes(self) -> list[int]:
        """At least two plausible wrong answers, the likeliest first."""
        near = [self.answer + self.step * off for off in (1, -1, 2, -2, 3)]
        values = [value for value, _ in self.choices] or [*self.slips, *near]
        return [value for value in dict.fromkeys(values) if value >= 0 and value not in self.accepted]

    def _facts_passed(self, given: int) -> int:
        """A child who answers with a number from along the way has got that far."""
        return max((at + 1 for at, fact in enumerate(self.facts[:-1]) if fact.result == given), default=0)

    def _offered(self) -> list[int]:
        if self.level != "support":
            return [value for value, _ in self.choices]
        mistakes, wanted = self.mistakes(), CHOICES_FOR_SUPPORT - 1
        below = [value for value in mistakes if value < self.answer][: self.seed % CHOICES_FOR_SUPPORT]
        above = [value for value in mistakes if value > self.answer]
        return sorted([self.answer, *list(dict.fromkeys([*below, *above, *mistakes]))[:wanted]])

    def _posed(self) -> Posed:
        choices = [AnswerChoice(value=value, label=self.label(value)) for value in self._offered()]
        return Posed(text=self.text, sum=self.sum_text, view=list(self.view), kind=self.kind, choices=choices)


def written_facts(facts: Sequence[Fact]) -> list[str]:
    return list(dict.fromkeys(fact.written for fact in facts))
