from dataclasses import dataclass

from companion.games import pieces
from companion.games.about import About
from companion.games.game import Game
from companion.games.options import Number, Switch
from companion.games.words import added


@dataclass
class FirstToZero(Game):
    about = About(
        id="first-to-zero",
        order=5,
        name="First to Zero",
        dice="2 dice",
        skill="Subtracting",
        summary="Every throw costs you points, and only a 1 lets you stop. Be the last one in.",
        how_to_play=(
            "Throw two dice and take their sum from your score.",
            "You must keep throwing until a die shows a 1.",
            "If you reach 0, you are out.",
            "The last player still in wins.",
        ),
        example="From 100, throw 4 + 5 to reach 91. Then 1 + 3 takes you to 87 and ends your turn.",
        rulings=("The throw with the 1 is taken away too, unless that option is off.", "A score never goes below 0."),
        options=(
            Number("start", "Start from", "Everyone's score at the start.", 100, least=1, most=100_000),
            Switch("subtract_last", "Count the last throw", "The throw that shows a 1 is taken away too.", True),
        ),
        short={"start": 40},
        min_players=2,
    )

    going_on: bool = False

    def set_up(self) -> None:
        self.scores = [self.options["start"]] * len(self.players)

    def instruction(self) -> str:
        return "No 1 yet: throw again" if self.going_on else "Throw 2 dice, and hope for a 1"

    def roll(self, dice: list[int]) -> None:
        before, total = self.scores[self.turn], sum(dice)
        question = f"{self.name} had {before}. What is left?"
        if 1 in dice and not self.options["subtract_last"]:
            self.tell(f"Safe on {before}", "A 1 ends the turn, and nothing is taken away", question=question)
            return self.end_turn()
        left = self.scores[self.turn] = max(0, before - total)
        taken = f"{before} − {total} = {left}" if total <= before else f"{total} is more than {before}"
        result = "Out!" if not left else f"Safe on {left}" if 1 in dice else f"Down to {left}"
        self.tell(result, added(dice), taken, question=question)
        self.going_on = True
        if not left:
            self.celebrate("out", self.turn, f"{self.name} is out!")
        if 1 in dice or not left:
            self.end_turn()

    def clear_turn(self) -> None:
        self.going_on = False

    def is_out(self, player: int) -> bool:
        return not self.scores[player]

    def wide_gap(self) -> int:
        return max(20, self.options["start"] // 2)

    def view(self) -> list[pieces.Piece]:
        return [pieces.bars(self.scores, None) | {"most": self.options["start"]}]
