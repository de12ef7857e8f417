from dataclasses import replace

from companion.games import pieces
from companion.games.about import About
from companion.games.actions import Action, roll
from companion.games.errors import Malformed
from companion.games.game import Game
from companion.games.options import FINISH_ROUND, Number, rounds, target
from companion.games.questions import Skill, adding
from companion.games.words import added, count

TARGET = target(100)


class KnockOut(Game):
    about = About(
        id="knock-out",
        order=11,
        name="Knock Out",
        dice="2 dice",
        skill="Adding, and seeing which sums are likely",
        skills=(Skill.ADDITION, Skill.PROBABILITY),
        ages=(5, 9),
        summary="Add up your throws, but your knock-out number sends you back to 0.",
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

    def how_to_play(self) -> list[str]:
        number = self.options["number"]
        own = isinstance(number, list)
        return [
            "Everyone has their own knock-out number: 6, 7 or 8." if own else f"The knock-out number is {number}.",
            "Throw two dice and add their sum to your score.",
            f"If the sum is {'your knock-out number' if own else number}, your score goes back to 0.",
            self.how_to_win(),
        ]

    def example(self) -> list[Action]:
        return [roll(2, 3), roll(6, 4), roll(3, self.for_player("number", 0) - 3)]

    def set_up(self) -> None:
        if self.options["rounds"] and self.options["target"] != TARGET.default:
            raise Malformed("Knock Out is played to a target or for a number of rounds. Set only one of them.")
        if self.options["rounds"] and self.options["finish_round"]:
            raise Malformed("Finishing the round is for a race to a target: a game of rounds always finishes them.")

    def instruction(self) -> str:
        return f"Throw 2 dice, and avoid {self.for_player('number', self.turn)}"

    def roll(self, dice: list[int]) -> None:
        before, total = self.scores[self.turn], sum(dice)
        asked = f"{self.name} had {count(before, 'point')}. How many now?"
        if total == self.for_player("number", self.turn):
            hint = f"Add the dice. The knock-out number is {total}: what does it do to a score?"
            question = replace(adding(asked, dice), answer=0, hint=hint)
            return self.wipe(added(dice), f"{total} is the knock-out number", question=question)
        self.score(total, added(dice), added([before, total]), question=adding(asked, dice, before))

    def wide_gap(self) -> int:
        return 25

    def view(self) -> list[pieces.Piece]:
        numbers = self.options["number"]
        if isinstance(numbers, list):
            return [*(pieces.fact("Knock-out number", n, player) for player, n in enumerate(numbers)), *super().view()]
        return [pieces.fact("Knock-out number", numbers), *super().view()]
