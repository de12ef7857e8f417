from dataclasses import dataclass

from companion.games import pieces
from companion.games.about import About
from companion.games.actions import Action, roll
from companion.games.game import Game
from companion.games.options import Number, Switch
from companion.games.questions import Skill, spotting, taking_away
from companion.games.words import added


@dataclass
class FirstToZero(Game):
    about = About(
        id="first-to-zero",
        order=5,
        name="First to Zero",
        dice="2 dice",
        skill="Subtracting",
        skills=(Skill.SUBTRACTION, Skill.ADDITION),
        ages=(6, 9),
        summary="Every throw costs you points, and only a 1 lets you stop. Be the last one in.",
        options=(
            Number("start", "Start from", "Everyone's score at the start.", 100, least=1, most=100_000),
            Switch("subtract_last", "Count the last throw", "The throw that shows a 1 is taken away too.", True),
        ),
        short={"start": 40},
        min_players=2,
    )

    going_on: bool = False

    def how_to_play(self) -> list[str]:
        last = "is taken away too" if self.options["subtract_last"] else "takes nothing away"
        return [
            f"Everyone starts on {self.options['start']}. Throw two dice and take their sum from your score.",
            f"You must keep throwing until a die shows a 1. That throw {last}.",
            "If you reach 0, you are out.",
            "The last player still in wins.",
        ]

    def rulings(self) -> list[str]:
        return ["A score never goes below 0."]

    def example(self) -> list[Action]:
        return [roll(4, 5), roll(1, 3)]

    def set_up(self) -> None:
        self.scores = [self.options["start"]] * len(self.players)

    def set_up_latecomer(self, player: int) -> None:
        """Level with the lowest who is still in, since coming late must not be the way to win."""
        self.scores[player] = min(self.scores[other] for other in self.playing)

    def instruction(self) -> str:
        return "No 1 yet: throw again" if self.going_on else "Throw 2 dice, and hope for a 1"

    def roll(self, dice: list[int]) -> None:
        before, total = self.scores[self.turn], sum(dice)
        asked = f"{self.name} had {before}. What is left?"
        if 1 in dice and not self.options["subtract_last"]:
            question = spotting(asked, before, "Look for a 1. Does a throw with a 1 count?", dice)
            self.tell(f"Safe on {before}", "A 1 ends the turn, and nothing is taken away", question=question)
            return self.end_turn()
        left = self.scores[self.turn] = max(0, before - total)
        taken = f"{before} − {total} = {left}" if total <= before else f"{total} is more than {before}"
        result = "Out!" if not left else f"Safe on {left}" if 1 in dice else f"Down to {left}"
        self.tell(result, added(dice), taken, question=taking_away(asked, before, dice))
        self.going_on = True
        if not left:
            self.celebrate("out", self.turn, f"{self.name} is out!")
        if 1 in dice or not left:
            self.end_turn()

    def clear_turn(self) -> None:
        self.going_on = False

    def is_out(self, player: int) -> bool:
        return not self.scores[player]

    def shares(self) -> list[float]:
        return [score / self.options["start"] for score in self.scores]

    def view(self) -> list[pieces.Piece]:
        return [pieces.bars(self.scores, None) | {"most": self.options["start"]}]
