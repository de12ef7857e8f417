from dataclasses import dataclass, field

from companion.games import pieces
from companion.games.about import About
from companion.games.errors import Malformed
from companion.games.game import Game
from companion.games.options import FINISH_ROUND, Choice, Number, target
from companion.games.words import NUMBER_WORDS, listed

Sum = tuple[int, str]  # a value, and how it is made


def plain_sum(kept: list[int]) -> Sum:
    return sum(kept), " + ".join(map(str, kept))


def multiplied(kept: list[int]) -> Sum:
    *first, last = kept
    return sum(first) * last, f"({first[0]} + {first[1]}) × {last}" if first[1:] else f"{first[0]} × {last}"


def best(kept: list[int]) -> Sum:
    """Taking away and dividing never help with three dice or fewer, and neither does a × b + c."""
    ways = [plain_sum(kept), multiplied(sorted(kept))]
    if len(kept) == 3:
        a, b, c = sorted(kept)
        ways += [multiplied([a, c, b]), (a * b * c, f"{a} × {b} × {c}")]
    return max(ways, key=lambda way: way[0])


def difference(kept: list[int]) -> Sum:
    return max(kept) - min(kept), f"{max(kept)} − {min(kept)}"


SCORINGS = {"sum": plain_sum, "multiply": multiplied, "best": best, "difference": difference}


@dataclass
class GoingToBoston(Game):
    about = About(
        id="going-to-boston",
        order=7,
        name="Going to Boston",
        dice="2 or 3 dice",
        skill="Adding, multiplying and using brackets",
        summary="Keep the highest die from each throw, then score the ones you kept.",
        how_to_play=(
            "Throw three dice and keep the highest.",
            "Throw the other two and keep the higher.",
            "Throw the last die, then score the three that you kept.",
            "The first to reach the target wins.",
        ),
        example="You keep 5, then 1, then 3, and score 5 + 1 + 3 = 9.",
        rulings=(
            "The first to reach the target wins. That favours the starter, so consider finishing the round.",
            "A kept die may stay where it fell, be slid aside or be taken away.",
        ),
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

    def set_up(self) -> None:
        if self.options["scoring"] == "difference" and self.options["dice"] != 2:
            raise Malformed("The scoring difference needs exactly 2 dice.")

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
        points, how = SCORINGS[self.options["scoring"]](self.aside)
        asked = "is the most you can make from" if self.options["scoring"] == "best" else "is the score for"
        self.score(points, f"{how} = {points}", question=f"What {asked} {listed(self.aside)}?")

    def clear_turn(self) -> None:
        self.aside = []

    def view(self) -> list[pieces.Piece]:
        scored = self.scored if self.last["dice"] and not self.aside else []
        return [pieces.groups(("Kept", self.aside, "kept"), ("Scored", scored, "good")), *super().view()]
