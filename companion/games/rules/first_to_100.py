from dataclasses import dataclass, field

from companion.games.about import ANY_AGE, About
from companion.games.actions import Action, roll
from companion.games.game import Game
from companion.games.moves import HOLD
from companion.games.options import FINISH_ROUND, target
from companion.games.phrases import added
from companion.games.pieces import Piece, PotPiece, PotRisk
from companion.games.questions import Question, Skill, Throw
from companion.games.sums import adding, up_to
from companion.messages import Illegal, Text, msg

SENSIBLE_HOLD = 20


@dataclass
class FirstTo100(Game):
    about = About(
        id="first-to-100",
        order=4,
        name=msg("First to 100"),
        aliases=("Pig",),
        dice=msg("2 dice"),
        skill=msg("Running totals, and weighing a risk"),
        skills=(Skill.ADDITION, Skill.PROBABILITY),
        ages=(6, ANY_AGE),
        summary=msg("Throw as often as you dare, but hold before a 1 takes it all."),
        options=(target(100), FINISH_ROUND),
        short={"target": 40},
    )

    moves = (HOLD,)

    sums: list[int] = field(default_factory=list)  # of this turn's throws

    def how_to_play(self) -> list[Text]:
        return [
            msg("Throw 2 dice and add them to your running total."),
            msg("Throw again, or hold to bank the total and end your turn."),
            msg("A 1 loses the running total and the turn. Two 1s lose your bank as well."),
            self.how_to_win(),
        ]

    def rulings(self) -> list[Text]:
        at_once = not self.options["finish_round"]
        return [
            msg("You may hold only after a throw."),
            msg("A running total that would win is banked at once.") if at_once else msg("Only banked points count."),
            msg("A skipped turn banks nothing."),
        ]

    def example(self) -> list[Action]:
        return [roll(2, 3), roll(4, 2), Action("hold"), roll(3, 1)]

    def instruction(self) -> Text:
        return (
            msg("Throw again, or hold to bank {points}", points=sum(self.sums)) if self.sums else super().instruction()
        )

    def starting_number(self) -> int:
        return sum(self.sums)

    def roll(self, dice: list[int]) -> None:
        running = sum(self.sums)
        if dice == [1, 1]:
            return self.wipe(msg("Two 1s lose the running total and the bank"))
        if 1 in dice:
            if running >= SENSIBLE_HOLD:
                self.commiserate(running)
            lost = msg("A 1 loses the running total of {points}", points=running)
            return self.score(0, lost if running else msg("A 1 ends the turn"))
        self.sums.append(sum(dice))
        working = [added(dice), *([added([running, sum(dice)])] if running else [])]
        if self._would_reach_target() and not self.options["finish_round"]:
            return self._bank(*working)
        self.tell(msg("Running total {points}", points=sum(self.sums)), *working)

    def ask(self, throw: Throw) -> Question | None:
        return None if 1 in throw.dice else adding(msg("What is the running total now?"), throw.dice, throw.had)

    def stretch(self, throw: Throw, core: Question) -> Question:
        return up_to(core, self.target)

    def choices(self) -> list[Action]:
        return [Action("hold")] if self.sums else []

    def sensible_choice(self, player: int) -> Action | None:
        return Action("hold") if sum(self.sums) >= SENSIBLE_HOLD or (self.sums and self._would_reach_target()) else None

    def label(self, choice: Action) -> Text:
        return msg("Hold {points}", points=sum(self.sums))

    def hold(self, _: bool) -> None:
        if not self.sums:
            raise Illegal(msg("Throw at least once before holding."))
        self._bank()

    def _would_reach_target(self) -> bool:
        return self.scores[self.turn] + sum(self.sums) >= self.options["target"]

    def _bank(self, *working: Text) -> None:
        running = sum(self.sums)
        self.score(running, *working, added([self.scores[self.turn], running]))
        self.last["result"] = msg("Bank {points}", points=running)

    def clear_turn(self) -> None:
        self.sums = []

    def view(self) -> list[Piece]:
        running, bank = sum(self.sums), self.scores[self.turn]
        # Of the 36 throws, 25 have no 1 and add 8 on average; 10 have one 1; one has two.
        risk = PotRisk(lose_total=11 / 36, lose_bank=1 / 36, mean_gain=(25 * 8 - 11 * running - bank) / 36)
        pot = PotPiece(kind="pot", total=running, sums=self.sums, bank=bank, risk=risk)
        return super().view() if self.over else [pot, *super().view()]
