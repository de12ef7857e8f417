from dataclasses import dataclass

from companion.games import pieces
from companion.games.about import About
from companion.games.actions import Action, roll
from companion.games.game import Game
from companion.games.options import Number, Switch
from companion.games.phrases import added, taken_away
from companion.games.pieces import Piece
from companion.games.questions import Question, Skill, Throw
from companion.games.sums import missing_start, taking_away
from companion.messages import Text, joined, msg


@dataclass
class FirstToZero(Game):
    about = About(
        id="first-to-zero",
        order=5,
        name=msg("First to Zero"),
        dice=msg("2 dice"),
        skill=msg("Subtracting"),
        skills=(Skill.SUBTRACTION, Skill.ADDITION),
        ages=(6, 9),
        summary=msg("Every throw costs you points, and only a 1 lets you stop. Be the last one in."),
        options=(
            Number("start", msg("Start from"), msg("Everyone's score at the start."), 100, least=1, most=100_000),
            Switch(
                "subtract_last", msg("Count the last throw"), msg("The throw that shows a 1 is taken away too."), True
            ),
        ),
        short={"start": 40},
        min_players=2,
    )

    going_on: bool = False

    def how_to_play(self) -> list[Text]:
        last = (
            msg("That throw is taken away too.")
            if self.options["subtract_last"]
            else msg("That throw takes nothing away.")
        )
        return [
            msg(
                "Everyone starts on {start}. Throw 2 dice and take their sum from your score.",
                start=self.options["start"],
            ),
            joined([msg("You must keep throwing until a die shows a 1."), last]),
            msg("If you reach 0, you are out."),
            msg("The last player still in wins."),
        ]

    def rulings(self) -> list[Text]:
        return [msg("A score never goes below 0.")]

    def example(self) -> list[Action]:
        return [roll(4, 5), roll(1, 3)]

    def set_up(self) -> None:
        self.scores = [self.options["start"]] * len(self.players)

    def set_up_latecomer(self, player: int) -> None:
        """Level with the lowest who is still in, since coming late must not be the way to win."""
        self.scores[player] = min(self.scores[other] for other in self.playing)

    def instruction(self) -> Text:
        return msg("No 1 yet: throw again") if self.going_on else msg("Throw 2 dice, and hope for a 1")

    def roll(self, dice: list[int]) -> None:
        before = self.scores[self.turn]
        if not self._counts(dice):
            self.tell(msg("Safe on {score}", score=before), msg("A 1 ends the turn, and nothing is taken away"))
            return self.end_turn()
        left = self.scores[self.turn] = max(0, before - sum(dice))
        result = msg("Safe on {score}", score=left) if 1 in dice else msg("Down to {score}", score=left)
        self.tell(result if left else msg("Out"), added(dice), taken_away(before, sum(dice)))
        self.going_on = True
        if not left:
            self.celebrate("out", self.turn, msg("{name} is out!", name=self.name))
        if 1 in dice or not left:
            self.end_turn()

    def ask(self, throw: Throw) -> Question | None:
        text = msg("{name} had {score}. What is left?", name=throw.name, score=throw.had)
        return taking_away(text, throw.had, throw.dice) if self._counts(throw.dice) else None

    def stretch(self, throw: Throw, core: Question) -> Question:
        return missing_start(core, throw.dice, throw.had)

    def _counts(self, dice: list[int]) -> bool:
        return 1 not in dice or self.options["subtract_last"]

    def clear_turn(self) -> None:
        self.going_on = False

    def is_out(self, player: int) -> bool:
        return not self.scores[player]

    def shares(self) -> list[float]:
        return [score / self.options["start"] for score in self.scores]

    def view(self) -> list[Piece]:
        return [pieces.bars(self.scores, None) | {"most": self.options["start"]}]
