from dataclasses import dataclass, field
from typing import Any

from companion.games import pieces
from companion.games.about import About
from companion.games.game import Game
from companion.games.options import Number, rounds
from companion.games.words import largest_number, listed


@dataclass
class BeatThat(Game):
    about = About(
        id="beat-that",
        order=13,
        name="Beat That",
        dice="2 to 6 dice",
        skill="Place value",
        summary="Line up your dice to make the largest number, and dare the others to beat it.",
        how_to_play=(
            "Throw the dice once.",
            "Put them in the order that makes the largest number.",
            "The highest number wins the round.",
            "Whoever has won the most rounds at the end wins.",
        ),
        example="5 and 6 make 65. With four dice, 6, 2, 4 and 5 make 6542.",
        rulings=("The game lasts a set number of rounds.", "Players who tie each win the round."),
        options=(Number("dice", "Dice", "How many digits the numbers have.", 2, least=2, most=6), rounds(5)),
        short={"rounds": 3},
        score_label="rounds won",
    )

    throws: list[list[Any]] = field(default_factory=list)  # player and dice, in this round or the one just settled
    settled: bool = False

    def instruction(self) -> str:
        to_beat = 0 if self.settled else max(self._numbers().values(), default=0)
        return f"{super().instruction()} and beat {to_beat}" if to_beat else super().instruction()

    def roll(self, dice: list[int]) -> None:
        if self.settled:
            self.throws, self.settled = [], False
        self.throws.append([self.turn, dice])
        number = largest_number(dice)
        question = f"What is the largest number that {self.name} can make?"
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
        return [pieces.digits(self.last["dice"]), pieces.contest(entries, self._best(), self.settled)]
