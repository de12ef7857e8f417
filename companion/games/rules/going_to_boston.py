from dataclasses import dataclass, field, replace
from typing import NamedTuple

from companion.games import pieces
from companion.games.about import About
from companion.games.actions import Action, roll
from companion.games.game import Game
from companion.games.options import FINISH_ROUND, Choice, Number, target
from companion.games.phrases import bracketed, plus
from companion.games.pieces import Piece
from companion.games.questions import BOX, LEFT_OUT, Fact, Question, Skill, Throw
from companion.games.sums import adding, addition_facts, difference, minus, multiplying, new_total, times
from companion.messages import Malformed, Text, joined, listed, maths, msg


class Sum(NamedTuple):
    value: int
    how: str
    facts: list[Fact]


def plain_sum(kept: list[int]) -> Sum:
    return Sum(sum(kept), plus(kept), addition_facts(kept))


def multiplied(kept: list[int]) -> Sum:
    *first, last = kept
    return Sum(sum(first) * last, f"{bracketed(first)} × {last}", [*addition_facts(first), times(sum(first), last)])


def best(kept: list[int]) -> Sum:
    """Taking away and dividing never help with three dice or fewer, and neither does a × b + c."""
    ways = [plain_sum(kept), multiplied(sorted(kept))]
    if len(kept) == 3:
        a, b, c = sorted(kept)
        ways += [multiplied([a, c, b]), Sum(a * b * c, f"{a} × {b} × {c}", [times(a, b), times(a * b, c)])]
    return max(ways, key=lambda way: way.value)


def larger_less_smaller(kept: list[int]) -> Sum:
    fact = minus(max(kept), min(kept))
    return Sum(fact.result, fact.written, [fact])


SCORINGS = {"sum": plain_sum, "multiply": multiplied, "best": best, "difference": larger_less_smaller}


@dataclass
class GoingToBoston(Game):
    about = About(
        id="going-to-boston",
        order=7,
        name=msg("Going to Boston"),
        dice=msg("2 or 3 dice"),
        skill=msg("Adding, multiplying and using brackets"),
        skills=(Skill.ADDITION, Skill.MULTIPLICATION, Skill.SUBTRACTION),
        ages=(5, 11),
        summary=msg("Keep the highest die from each throw, then score the ones you kept."),
        options=(
            target(100),
            Number("dice", msg("Dice"), msg("With two dice, a turn starts from the throw of two."), 3, least=2, most=3),
            Choice(
                "scoring",
                msg("Scoring"),
                msg("What the kept dice score."),
                "sum",
                choices={
                    "sum": (msg("Sum"), msg("The dice added up")),
                    "multiply": (
                        msg("Multiply"),
                        msg("Add the first two and multiply by the third; with two dice, multiply them"),
                    ),
                    "best": (
                        msg("Largest number"),
                        msg("The largest number from + − × ÷ and brackets, using each die once"),
                    ),
                    "difference": (msg("Difference"), msg("The larger die minus the smaller (two dice only)")),
                },
            ),
            FINISH_ROUND,
        ),
        short={"target": 40},
    )

    aside: list[int] = field(default_factory=list)
    scored: list[int] = field(default_factory=list)  # the dice of the turn that has just ended

    def how_to_play(self) -> list[Text]:
        three = self.options["dice"] == 3
        scoring = {
            "sum": msg("Add the dice that you kept."),
            "multiply": msg("Add the first two that you kept, and multiply by the third.")
            if three
            else msg("Multiply the two."),
            "best": msg("Make the largest number that you can with + − × ÷ and brackets, using each kept die once."),
            "difference": msg("Take the smaller from the larger."),
        }
        return [
            msg("Throw 3 dice and keep the highest. Throw the other two and keep the higher.")
            if three
            else msg("Throw 2 dice and keep the higher."),
            msg("Throw the last die, and keep it too."),
            joined([scoring[self.options["scoring"]], msg("That is your score.")]),
            self.how_to_win(),
        ]

    def rulings(self) -> list[Text]:
        unfair = msg("A race favours the starter, so consider finishing the round.")
        return [] if self.options["finish_round"] else [unfair]

    def camera_rulings(self) -> list[Text]:
        return [msg("A kept die may stay where it fell, be slid aside or be taken away.")]

    def example(self) -> list[Action]:
        return [roll(1, 5, 2), roll(1, 1), roll(3)] if self.options["dice"] == 3 else [roll(5, 2), roll(3)]

    def set_up(self) -> None:
        if self.options["scoring"] == "difference" and self.options["dice"] != 2:
            raise Malformed(msg("Scoring the larger minus the smaller needs exactly 2 dice."), "options.scoring")

    def dice_to_throw(self) -> int:
        return self.options["dice"] - len(self.aside)

    def kept(self) -> list[int]:
        return self.aside

    def instruction(self) -> Text:
        match self.aside:
            case [first, second]:
                return msg("Keep the {first} and the {second}, throw the last die", first=first, second=second)
            case [first] if self.dice == 1:
                return msg("Keep the {face}, throw the last die", face=first)
            case [first]:
                return msg("Keep the {face}, throw the other two", face=first)
        return super().instruction()

    def roll(self, dice: list[int]) -> None:
        self.aside.append(max(dice))
        if len(dice) > 1:
            highest = msg("The highest of {dice} is {face}", dice=listed(dice), face=max(dice))
            return self.tell(msg("Keep the {face}", face=max(dice)), highest)
        self.scored = self.aside
        made = self._made()
        self.score(made.value, maths(f"{made.how} = {made.value}"))

    def ask(self, throw: Throw) -> Question | None:
        if throw.dice[1:]:
            return None
        kept, made, text = self.scored, self._made(), msg("What do the kept dice score?")
        match self.options["scoring"]:
            case "sum":
                return adding(text, kept)
            case "difference":
                return difference(text, kept)
            case "multiply":
                return replace(multiplying(text, kept[-1], sum(kept[:-1])), sum=f"{made.how} = {BOX}", facts=made.facts)
        return Question(
            text=msg("What is the most you can make from {dice} with + − × ÷?", dice=listed(kept)),
            sum=f" {LEFT_OUT} ".join(map(str, kept)) + f" = {BOX}",
            view=[pieces.dice(kept)],
            answer=made.value,
            skill=Skill.MULTIPLICATION if "×" in made.how else Skill.ADDITION,
            hint=msg("Multiplying makes the most, but a one is better added first."),
            hint_view=[pieces.tokens([maths(made.how)])],
            facts=made.facts,
            slips=[sum(kept), multiplied(kept).value],
        )

    def stretch(self, throw: Throw, core: Question) -> Question:
        how = self._made().how
        return new_total(replace(core, sum=f"{how} = {BOX}"), throw)

    def _made(self) -> Sum:
        return SCORINGS[self.options["scoring"]](self.scored)

    def clear_turn(self) -> None:
        self.aside = []

    def view(self) -> list[Piece]:
        scored = self.scored if self.last["dice"] and not self.aside else []
        return [pieces.groups((msg("Kept"), self.aside, "kept"), (msg("Scored"), scored, "good")), *super().view()]
