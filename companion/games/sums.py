"""The questions that several games ask."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from companion.games import pieces
from companion.games.phrases import plus
from companion.games.questions import BOX, LEFT_OUT, Fact, Question, Skill, Throw
from companion.messages import Text, maths, msg, plural


def addition_facts(numbers: Sequence[int]) -> list[Fact]:
    """Those met in adding from the left: 2, 3 and 4 give "2 + 3" and "5 + 4"."""
    return [Fact(f"{a} + {b}", a + b) for a, b in zip(accumulate(numbers), numbers[1:], strict=False)]


def minus(a: int, b: int) -> Fact:
    return Fact(f"{a} − {b}", a - b)


def times(a: int, b: int) -> Fact:
    return Fact(f"{a} × {b}", a * b)


def how_many_points(throw: Throw) -> Text:
    return plural(
        "{name} had {count} point. How many now?",
        "{name} had {count} points. How many now?",
        throw.had,
        name=throw.name,
    )


def adding(text: Text, dice: Sequence[int], start: int = 0) -> Question:
    """The sum of the dice, added to `start`."""
    terms = [start, *dice] if start else list(dice)
    first, *rest = terms if start else sorted(dice, reverse=True)
    return Question(
        text=text,
        sum=f"{plus(terms)} = {BOX}" if rest else "",
        view=[pieces.dice(dice)],
        answer=sum(terms),
        skill=Skill.ADDITION,
        hint=count_on(first) if rest else msg("Count the spots."),
        hint_view=[pieces.hops(first, rest)] if rest else [pieces.frame(first)],
        facts=addition_facts(dice) + (addition_facts([start, sum(dice)]) if start else []),
    )


def count_on(start: int) -> Text:
    return msg("Start at {start} and count on.", start=start)


def taking_away(text: Text, start: int, dice: Sequence[int]) -> Question | None:
    """What is left of `start`. There is nothing to work out when the dice come to more."""
    if sum(dice) > start:
        return None
    return Question(
        text=text,
        sum=f"{' − '.join(map(str, [start, *dice]))} = {BOX}",
        view=[pieces.dice(dice)],
        answer=start - sum(dice),
        skill=Skill.SUBTRACTION,
        hint=msg("Start at {start} and count back.", start=start),
        hint_view=[pieces.hops(start, [-die for die in dice])],
        facts=[*addition_facts(dice), minus(start, sum(dice))],
    )


def difference(text: Text, dice: Sequence[int]) -> Question:
    small, large = sorted(dice)
    return Question(
        text=text,
        sum=f"{large} − {small} = {BOX}",
        view=[pieces.dice([large, small])],
        answer=large - small,
        skill=Skill.SUBTRACTION,
        hint=msg("Count up from the smaller die to the larger."),
        hint_view=[pieces.gap(small, large)],
        facts=[minus(large, small)],
        slips=[large + small],
    )


def multiplying(text: Text, rows: int, columns: int) -> Question:
    hint = msg("Each row has {number}. Count on by {number} for each row.", number=columns)
    return Question(
        text=text,
        sum=f"{rows} × {columns} = {BOX}",
        view=[pieces.array(rows, columns)],
        answer=rows * columns,
        skill=Skill.MULTIPLICATION,
        hint=hint if rows > 1 else msg("Count the dots."),
        hint_view=[pieces.array(rows, columns), pieces.hops(0, [columns] * rows)],
        facts=[times(rows, columns)],
        slips=[(rows + 1) * columns, (rows - 1) * columns, rows + columns],
    )


# For `stretch`. Each goes one step past the core question, whose working is `written`, such as "3 × 5".


def left_side(core: Question) -> str:
    return core.sum.removesuffix(f" = {BOX}") or LEFT_OUT


def new_total(core: Question, throw: Throw, written: str = "") -> Question:
    """The player's score, once the answer to the core question is added to it."""
    if not throw.had:
        return up_to(core, None, written)
    sum = f"{throw.had} + {written or left_side(core)} = {BOX}"
    return further(core, how_many_points(throw), sum, Fact(f"{throw.had} + {core.answer}", throw.had + core.answer))


def up_to(core: Question, goal: int | None, written: str = "") -> Question:
    """What the answer to the core question lacks of the goal, or else of the next round number."""
    if goal is None or goal <= core.answer:
        size = 10 ** max(1, len(str(core.answer)) - 1) * 2
        goal = (core.answer // size + 1) * size
    sum = f"{written or left_side(core)} + {BOX} = {goal}"
    text = msg("After this throw, how many more would make {goal}?", goal=goal)
    return further(core, text, sum, Fact(f"{core.answer} + {goal - core.answer}", goal - core.answer))


def missing_start(core: Question, taken: Sequence[int], start: int) -> Question:
    """A subtraction, asked as the addition that undoes it."""
    return replace(core, text=msg("Which number is missing?"), sum=f"{BOX} + {plus(taken)} = {start}")


def further(core: Question, text: Text, sum: str, last: Fact) -> Question:
    first = msg("Start with {sum}.", sum=maths(left_side(core))) if core.sum else core.hint
    return Question(
        text=text,
        sum=sum,
        view=core.view,
        answer=last.result,
        skill=Skill.ADDITION if core.skill == Skill.MATCHING else core.skill,
        hint=first,
        hint_view=core.hint_view,
        facts=[*core.facts, last],
        slips=[core.answer],
        step=core.step,
    )
