from dataclasses import dataclass, field, replace
from typing import Any

from companion.games import pieces
from companion.games.about import About, rounds_won
from companion.games.actions import Action, roll
from companion.games.game import Game
from companion.games.options import Number, rounds
from companion.games.phrases import digits_make, largest_number, most_rounds_win, round_won, throw_dice
from companion.games.pieces import Piece
from companion.games.questions import Question, Skill, Throw
from companion.games.sums import up_to
from companion.messages import Text, msg, plural


@dataclass
class BeatThat(Game):
    about = About(
        id="beat-that",
        order=13,
        name=msg("Beat That"),
        dice=msg("2 to 6 dice"),
        skill=msg("Place value"),
        skills=(Skill.PLACE_VALUE, Skill.COMPARING),
        ages=(5, 9),
        summary=msg("Line up your dice to make the largest number, and dare the others to beat it."),
        options=(Number("dice", msg("Dice"), msg("How many digits the numbers have."), 2, least=2, most=6), rounds(5)),
        short={"rounds": 3},
        unit=rounds_won,
    )

    throws: list[list[Any]] = field(default_factory=list)  # player and dice, in this round or the one just settled
    settled: bool = False

    def how_to_play(self) -> list[Text]:
        return [
            throw_dice(self.options["dice"]),
            msg("Put them in the order that makes the largest number."),
            msg("The highest number wins the round."),
            most_rounds_win(self.options["rounds"]),
        ]

    def rulings(self) -> list[Text]:
        return [msg("Players who tie each win the round.")]

    def example(self) -> list[Action]:
        size = self.options["dice"]
        return [roll(*[5, 6, 2, 4, 1, 3][:size]), roll(*[6, 4, 3, 1, 2, 2][:size])]

    def instruction(self) -> Text:
        if self.settled or not (to_beat := max(self._numbers().values(), default=0)):
            return super().instruction()
        return plural(
            "Throw {count} die and beat {number}", "Throw {count} dice and beat {number}", self.dice, number=to_beat
        )

    def roll(self, dice: list[int]) -> None:
        if self.settled:
            self.throws, self.settled = [], False
        self.throws.append([self.turn, dice])
        self.tell(msg("Makes {number}", number=largest_number(dice)), digits_make(dice))
        self.end_turn()

    def ask(self, throw: Throw) -> Question | None:
        if len(set(throw.dice)) == 1:
            return None
        best, blanks = sorted(throw.dice, reverse=True), [None] * len(throw.dice)
        swapped = [best[:at] + best[at : at + 2][::-1] + best[at + 2 :] for at in range(len(best) - 1)]
        return Question(
            text=msg("What is the largest number that these digits make?"),
            view=[pieces.dice(throw.dice), pieces.columns(blanks)],
            answer=largest_number(best),
            skill=Skill.PLACE_VALUE,
            hint=msg("The first digit is worth the most, so the highest die goes there. Which comes next?"),
            hint_view=[pieces.dice(throw.dice), pieces.columns([best[0], *blanks[1:]])],
            slips=[*(int("".join(map(str, order))) for order in (best[::-1], *swapped)), int(str(best[0]) * len(best))],
        )

    def stretch(self, throw: Throw, core: Question) -> Question:
        goal = 10 ** len(throw.dice)
        text = msg("Make the largest number from these digits. How many more would make {goal}?", goal=goal)
        return replace(up_to(core, goal), text=text)

    def settle_round(self) -> None:
        if self.settled:  # everyone was skipped
            self.throws = []
        self.settled = True
        if best := self._best():
            for player in best:
                self.scores[player] += 1
            self.last["result"] = round_won(self.few_names(best), len(best), self._numbers()[best[0]])

    def _numbers(self) -> dict[int, int]:
        return {player: largest_number(dice) for player, dice in self.throws if player not in self.left}

    def _best(self) -> list[int]:
        numbers = self._numbers()
        top = max(numbers.values(), default=0)
        return [player for player, number in numbers.items() if number == top]

    def wide_gap(self) -> int:
        return 2

    def view(self) -> list[Piece]:
        entries = [(player, sorted(dice, reverse=True), largest_number(dice)) for player, dice in self.throws]
        to_throw = [] if self.settled else self.still_to_throw()
        return [pieces.digits(self.last["dice"]), pieces.contest(entries, self._best(), to_throw)]
