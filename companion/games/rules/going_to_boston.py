from dataclasses import dataclass, field
from typing import NamedTuple

from companion.games import pieces
from companion.games.about import About
from companion.games.actions import Action, roll
from companion.games.errors import Malformed
from companion.games.game import Game
from companion.games.options import FINISH_ROUND, Choice, Number, target
from companion.games.questions import Question, Skill, adding, addition_facts
from companion.games.words import NUMBER_WORDS, listed


class Sum(NamedTuple):
    value: int
    how: str
    facts: list[str]


def plain_sum(kept: list[int]) -> Sum:
    return Sum(sum(kept), " + ".join(map(str, kept)), addition_facts(kept))


def multiplied(kept: list[int]) -> Sum:
    *first, last = kept
    how = f"({first[0]} + {first[1]}) × {last}" if first[1:] else f"{first[0]} × {last}"
    return Sum(sum(first) * last, how, [*addition_facts(first), f"{sum(first)} × {last}"])


def best(kept: list[int]) -> Sum:
    """Taking away and dividing never help with three dice or fewer, and neither does a × b + c."""
    ways = [plain_sum(kept), multiplied(sorted(kept))]
    if len(kept) == 3:
        a, b, c = sorted(kept)
        ways += [multiplied([a, c, b]), Sum(a * b * c, f"{a} × {b} × {c}", [f"{a} × {b}", f"{a * b} × {c}"])]
    return max(ways, key=lambda way: way.value)


def difference(kept: list[int]) -> Sum:
    how = f"{max(kept)} − {min(kept)}"
    return Sum(max(kept) - min(kept), how, [how])


SCORINGS = {"sum": plain_sum, "multiply": multiplied, "best": best, "difference": difference}


@dataclass
class GoingToBoston(Game):
    about = About(
        id="going-to-boston",
        order=7,
        name="Going to Boston",
        dice="2 or 3 dice",
        skill="Adding, multiplying and using brackets",
        skills=(Skill.ADDITION, Skill.MULTIPLICATION, Skill.SUBTRACTION),
        ages=(5, 11),
        summary="Keep the highest die from each throw, then score the ones you kept.",
        options=(
            target(100),
            Number("dice", "Dice", "With two dice, a turn starts from the throw of two.", 3, least=2, most=3),
            Choice(
                "scoring",
                "Scoring",
                "What the kept dice score.",
                "sum",
                choices={
                    "sum": "Add them up",
                    "multiply": "Add the first two and multiply by the third; with two dice, multiply them",
                    "best": "The largest number from + − × ÷ and brackets, using each die once",
                    "difference": "The larger minus the smaller (two dice only)",
                },
            ),
            FINISH_ROUND,
        ),
        short={"target": 40},
    )

    aside: list[int] = field(default_factory=list)
    scored: list[int] = field(default_factory=list)  # the dice of the turn that has just ended

    def how_to_play(self) -> list[str]:
        three = self.options["dice"] == 3
        scoring = {
            "sum": "Add the dice that you kept.",
            "multiply": "Add the first two that you kept, and multiply by the third." if three else "Multiply the two.",
            "best": "Make the largest number that you can with + − × ÷ and brackets, using each kept die once.",
            "difference": "Take the smaller of the two from the larger.",
        }
        return [
            "Throw three dice and keep the highest. Throw the other two and keep the higher."
            if three
            else "Throw two dice and keep the higher.",
            "Throw the last die, and keep it too.",
            f"{scoring[self.options['scoring']]} That is your score.",
            self.how_to_win(),
        ]

    def rulings(self) -> list[str]:
        unfair = "A race favours the starter, so consider finishing the round."
        return [] if self.options["finish_round"] else [unfair]

    def camera_rulings(self) -> list[str]:
        return ["A kept die may stay where it fell, be slid aside or be taken away."]

    def example(self) -> list[Action]:
        return [roll(1, 5, 2), roll(1, 1), roll(3)] if self.options["dice"] == 3 else [roll(5, 2), roll(3)]

    def set_up(self) -> None:
        if self.options["scoring"] == "difference" and self.options["dice"] != 2:
            raise Malformed("Scoring the larger minus the smaller needs exactly 2 dice.")

    def dice_to_throw(self) -> int:
        return self.options["dice"] - len(self.aside)

    def kept(self) -> list[int]:
        return self.aside

    def instruction(self) -> str:
        if not self.aside:
            return super().instruction()
        rest = "the last die" if self.dice == 1 else f"the other {NUMBER_WORDS[self.dice]}"
        return f"Keep {listed(f'the {die}' for die in self.aside)}, throw {rest}"

    def roll(self, dice: list[int]) -> None:
        self.aside.append(max(dice))
        if len(dice) > 1:
            return self.tell(f"Keep the {max(dice)}", f"The highest of {listed(dice)} is {max(dice)}")
        self.scored = self.aside
        made = SCORINGS[self.options["scoring"]](self.aside)
        self.score(made.value, f"{made.how} = {made.value}", question=self._question(made, self.aside))

    def _question(self, made: Sum, kept: list[int]) -> Question:
        text, skill, picture = f"What is {made.how}?", Skill.MULTIPLICATION, pieces.dice("Use these", kept)
        match self.options["scoring"]:
            case "sum":
                return adding(text, kept)
            case "multiply":
                hint = "Brackets first. " * (len(kept) == 3) + "How many are in one row? Count on for each row."
                picture = pieces.array(kept[-1], sum(kept[:-1]))
            case "best":
                text = f"What is the most you can make from {listed(kept)} with + − × ÷?"
                hint = "Multiplying makes the most, but a one is better added first."
                skill = Skill.MULTIPLICATION if "×" in made.how else Skill.ADDITION
            case _:
                hint, skill = "Count up from the smaller die to the larger.", Skill.SUBTRACTION
        return Question(text=text, answer=made.value, skill=skill, hint=hint, view=[picture], facts=made.facts)

    def clear_turn(self) -> None:
        self.aside = []

    def view(self) -> list[pieces.Piece]:
        scored = self.scored if self.last["dice"] and not self.aside else []
        return [pieces.groups(("Kept", self.aside, "kept"), ("Scored", scored, "good")), *super().view()]
