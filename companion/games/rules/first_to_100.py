from dataclasses import dataclass, field

from companion.games import pieces
from companion.games.about import About
from companion.games.actions import Action, roll
from companion.games.errors import Illegal
from companion.games.game import Game
from companion.games.moves import HOLD
from companion.games.options import FINISH_ROUND, target
from companion.games.questions import Question, Skill, adding, spotting
from companion.games.words import added

SENSIBLE_HOLD = 20


@dataclass
class FirstTo100(Game):
    about = About(
        id="first-to-100",
        order=4,
        name="First to 100",
        aliases=("Pig",),
        dice="2 dice",
        skill="Running totals, and weighing a risk",
        skills=(Skill.ADDITION, Skill.PROBABILITY),
        ages=(6, 11),
        summary="Throw as often as you dare, but hold before a 1 takes it all.",
        options=(target(100), FINISH_ROUND),
        short={"target": 40},
    )

    moves = (HOLD,)

    sums: list[int] = field(default_factory=list)  # of this turn's throws

    def how_to_play(self) -> list[str]:
        return [
            "Throw two dice and add them to your running total.",
            "Throw again, or hold to bank the total and end your turn.",
            "A 1 loses the running total and the turn. Two 1s lose your bank as well.",
            self.how_to_win(),
        ]

    def rulings(self) -> list[str]:
        at_once = not self.options["finish_round"]
        return [
            "You may hold only after a throw.",
            "A running total that would win is banked at once." if at_once else "Only banked points count.",
            "A skipped turn banks nothing.",
        ]

    def example(self) -> list[Action]:
        return [roll(2, 3), roll(4, 2), Action("hold"), roll(3, 1)]

    def instruction(self) -> str:
        return f"Throw again, or hold to bank {sum(self.sums)}" if self.sums else "Throw 2 dice"

    def roll(self, dice: list[int]) -> None:
        running = sum(self.sums)
        asked = f"The running total was {running}. What is it now?" if running else "What is the running total?"
        if 1 in dice:
            question = spotting(asked, 0, "What does a 1 do to the running total?", dice)
        else:
            question = adding(asked, dice, running)
        if dice == [1, 1]:
            return self.wipe("Two 1s lose the running total and the bank", question=question)
        if 1 in dice:
            if running >= SENSIBLE_HOLD:
                self.celebrate("wipe", self.turn, f"{self.name} loses {running}!")
            return self.score(
                0, f"A 1 loses the running total of {running}" if running else "A 1 ends the turn", question=question
            )
        self.sums.append(sum(dice))
        working = [added(dice), *([added([running, sum(dice)])] if running else [])]
        if self._would_reach_target() and not self.options["finish_round"]:
            return self._bank(*working, question=question)
        self.tell(f"Running total {sum(self.sums)}", *working, question=question)

    def choices(self) -> list[Action]:
        return [Action("hold")] if self.sums else []

    def advice(self) -> Action | None:
        return Action("hold") if sum(self.sums) >= SENSIBLE_HOLD or (self.sums and self._would_reach_target()) else None

    def label(self, choice: Action) -> str:
        return f"Hold {sum(self.sums)}"

    def hold(self, _: bool) -> None:
        if not self.sums:
            raise Illegal("Throw at least once before holding.")
        self._bank()

    def _would_reach_target(self) -> bool:
        return self.scores[self.turn] + sum(self.sums) >= self.options["target"]

    def _bank(self, *working: str, question: Question | None = None) -> None:
        running = sum(self.sums)
        self.score(running, *working, added([self.scores[self.turn], running]), question=question)
        self.last["result"] = f"Bank {running}"

    def clear_turn(self) -> None:
        self.sums = []

    def view(self) -> list[pieces.Piece]:
        running, bank = sum(self.sums), self.scores[self.turn]
        # Of the 36 throws, 25 have no 1 and add 8 on average; 10 have one 1; one has two.
        risk = {"lose_total": 11 / 36, "lose_bank": 1 / 36, "mean_gain": (25 * 8 - 11 * running - bank) / 36}
        pot = {"kind": "pot", "total": running, "sums": self.sums, "bank": bank, "risk": risk}
        return super().view() if self.over else [pot, *super().view()]
