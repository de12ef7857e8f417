from companion.games import pieces
from companion.games.about import About
from companion.games.actions import Action, roll
from companion.games.game import Game
from companion.games.options import FINISH_ROUND, Number, rounds, target
from companion.games.phrases import added
from companion.games.pieces import Piece
from companion.games.questions import Question, Skill, Throw
from companion.games.sums import adding, how_many_points, up_to
from companion.messages import Malformed, Text, msg

TARGET = target(100)
NUMBER = msg("Knock-out number")


class KnockOut(Game):
    about = About(
        id="knock-out",
        order=11,
        name=msg("Knock Out"),
        dice=msg("2 dice"),
        skill=msg("Adding, and seeing which sums are likely"),
        skills=(Skill.ADDITION, Skill.PROBABILITY),
        ages=(5, 9),
        summary=msg("Add up your throws, but your knock-out number sends you back to 0."),
        options=(
            Number("number", NUMBER, msg("The sum that wipes a score."), 7, per_player=True, least=6, most=8),
            TARGET,
            rounds(None, msg("Play this many rounds instead of racing to the target; 10 is usual.")),
            FINISH_ROUND,
        ),
        short={"rounds": 5},
    )

    @property
    def target(self) -> int | None:
        return None if self.options["rounds"] else self.options["target"]

    def how_to_play(self) -> list[Text]:
        number = self.options["number"]
        return [
            msg("Everyone has their own knock-out number: 6, 7 or 8.")
            if isinstance(number, list)
            else msg("The knock-out number is {number}.", number=number),
            msg("Throw 2 dice and add their sum to your score."),
            msg("If the sum is your knock-out number, your score goes back to 0."),
            self.how_to_win(),
        ]

    def example(self) -> list[Action]:
        return [roll(2, 3), roll(6, 4), roll(3, self.for_player("number", 0) - 3)]

    def set_up(self) -> None:
        if self.options["rounds"] and self.options["target"] != TARGET.default:
            raise Malformed(msg("Play to a target or for a number of rounds. Set only one of them."), "options.rounds")
        if self.options["rounds"] and self.options["finish_round"]:
            needless = msg("Finishing the round is for a race to a target: a game of rounds always finishes them.")
            raise Malformed(needless, "options.finish_round")

    def instruction(self) -> Text:
        return msg("Throw 2 dice, and avoid {number}", number=self.for_player("number", self.turn))

    def roll(self, dice: list[int]) -> None:
        total = sum(dice)
        if total == self.for_player("number", self.turn):
            return self.wipe(added(dice), msg("{number} is the knock-out number", number=total))
        self.score(total, added(dice), added([self.scores[self.turn], total]))

    def ask(self, throw: Throw) -> Question:
        if not throw.had or sum(throw.dice) == self.for_player("number", throw.player):
            return adding(msg("What do the dice add up to?"), throw.dice)
        return adding(how_many_points(throw), throw.dice, throw.had)

    def stretch(self, throw: Throw, core: Question) -> Question:
        return up_to(core, self.target)

    def wide_gap(self) -> int:
        return 25

    def view(self) -> list[Piece]:
        numbers = self.options["number"]
        if isinstance(numbers, list):
            return [*(pieces.fact(NUMBER, n, player) for player, n in enumerate(numbers)), *super().view()]
        return [pieces.fact(NUMBER, numbers), *super().view()]
