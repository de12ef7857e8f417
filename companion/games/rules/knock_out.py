from companion.games import pieces
from companion.games.about import About
from companion.games.errors import Malformed
from companion.games.game import Game
from companion.games.options import FINISH_ROUND, Number, rounds, target
from companion.games.words import added

TARGET = target(100)


class KnockOut(Game):
    about = About(
        id="knock-out",
        order=11,
        name="Knock Out",
        dice="2 dice",
        skill="Adding, and seeing which sums are likely",
        summary="Add up your throws, but your knock-out number sends you back to 0.",
        how_to_play=(
            "Choose your knock-out number: 6, 7 or 8.",
            "Throw two dice and add their sum to your score.",
            "If the sum is your knock-out number, your score goes back to 0.",
            "The first to reach the target wins, or the highest after the last round.",
        ),
        example="Your number is 7. A 2 and a 3 score 5; a 3 and a 4 knock you back to 0.",
        rulings=("When rounds are set, there is no target.",),
        options=(
            Number("number", "Knock-out number", "The sum that wipes a score.", 7, per_player=True, least=6, most=8),
            TARGET,
            rounds(None, "Play this many rounds instead of racing to the target; 10 is usual."),
            FINISH_ROUND,
        ),
        short={"rounds": 5},
    )

    @property
    def target(self) -> int | None:
        return None if self.options["rounds"] else self.options["target"]

    def set_up(self) -> None:
        if self.options["rounds"] and self.options["target"] != TARGET.default:
            raise Malformed("Knock Out is played to a target or for a number of rounds. Set only one of them.")
        if self.options["rounds"] and self.options["finish_round"]:
            raise Malformed("The option finish_round is for a race to a target: a game of rounds always finishes them.")

    def instruction(self) -> str:
        return f"Throw 2 dice, and avoid {self.for_player('number', self.turn)}"

    def roll(self, dice: list[int]) -> None:
        before, total = self.scores[self.turn], sum(dice)
        question = f"{self.name} had {before}. What is the score now?"
        if total == self.for_player("number", self.turn):
            return self.wipe(added(dice), f"{total} is the knock-out number", question=question)
        self.score(total, added(dice), added([before, total]), question=question)

    def wide_gap(self) -> int:
        return 25

    def view(self) -> list[pieces.Piece]:
        numbers = self.options["number"]
        if isinstance(numbers, list):
            return [*(pieces.fact("Knock-out number", n, player) for player, n in enumerate(numbers)), *super().view()]
        return [pieces.fact("Knock-out number", numbers), *super().view()]
