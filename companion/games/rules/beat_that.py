from dataclasses import dataclass, field
from typing import Any

from companion.games import pieces
from companion.games.about import About
from companion.games.actions import Action, roll
from companion.games.game import Game
from companion.games.options import Number, rounds
from companion.games.questions import Question, Skill
from companion.games.words import count, largest_number, listed, some_dice


@dataclass
class BeatThat(Game):
    about = About(
        id="beat-that",
        order=13,
        name="Beat That",
        dice="2 to 6 dice",
        skill="Place value",
        skills=(Skill.PLACE_VALUE, Skill.COMPARING),
        ages=(5, 9),
        summary="Line up your dice to make the largest number, and dare the others to beat it.",
        options=(Number("dice", "Dice", "How many digits the numbers have.", 2, least=2, most=6), rounds(5)),
        short={"rounds": 3},
        score_label="rounds won",
    )

    throws: list[list[Any]] = field(default_factory=list)  # player and dice, in this round or the one just settled
    settled: bool = False

    def how_to_play(self) -> list[str]:
        return [
            f"Throw {some_dice(self.options['dice'])}.",
            "Put them in the order that makes the largest number.",
            "The highest number wins the round.",
            f"After {count(self.options['rounds'], 'round')}, whoever has won the most of them wins.",
        ]

    def rulings(self) -> list[str]:
        return ["Players who tie each win the round."]

    def example(self) -> list[Action]:
        size = self.options["dice"]
        return [roll(*[5, 6, 2, 4, 1, 3][:size]), roll(*[6, 4, 3, 1, 2, 2][:size])]

    def instruction(self) -> str:
        to_beat = 0 if self.settled else max(self._numbers().values(), default=0)
        return f"{super().instruction()} and beat {to_beat}" if to_beat else super().instruction()

    def roll(self, dice: list[int]) -> None:
        if self.settled:
            self.throws, self.settled = [], False
        self.throws.append([self.turn, dice])
        number = largest_number(dice)
        question = Question(
            text=f"What is the largest number that {self.name} can make from these digits?",
            answer=number,
            skill=Skill.PLACE_VALUE,
            hint="The first digit is worth the most. Which die should go there? Which comes next?",
            view=[pieces.dice("Put these in order", dice)],
        )
        self.tell(f"Makes {number}", f"{listed(dice)} make {number}", question=question)
        self.end_turn()

    def settle_round(self) -> None:
        if self.settled:  # everyone was skipped
            self.throws = []
        self.settled = True
        if best := self._best():
            for player in best:
                self.scores[player] += 1
            names = listed(self.players[player] for player in best)
            self.last["result"] = f"{names} {'win' if best[1:] else 'wins'} the round with {self._numbers()[best[0]]}"

    def _numbers(self) -> dict[int, int]:
        return {player: largest_number(dice) for player, dice in self.throws if player not in self.left}

    def _best(self) -> list[int]:
        numbers = self._numbers()
        top = max(numbers.values(), default=0)
        return [player for player, number in numbers.items() if number == top]

    def wide_gap(self) -> int:
        return 2

    def view(self) -> list[pieces.Piece]:
        entries = [(player, sorted(dice, reverse=True), largest_number(dice)) for player, dice in self.throws]
        to_throw = [] if self.settled else self.still_to_throw()
        return [pieces.digits(self.last["dice"]), pieces.contest(entries, self._best(), to_throw)]
