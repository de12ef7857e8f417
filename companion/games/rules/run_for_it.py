from dataclasses import replace

from companion.games import pieces
from companion.games.about import About
from companion.games.actions import Action, roll
from companion.games.game import Game
from companion.games.options import FINISH_ROUND, target
from companion.games.phrases import points, throw_dice
from companion.games.pieces import Piece
from companion.games.questions import Question, Skill, Throw
from companion.games.sums import multiplying
from companion.messages import Text, maths, msg


def runs_in(dice: list[int]) -> tuple[list[list[int]], list[int]]:
    """The runs, longest first, and the dice left over."""
    runs, rest = [], sorted(dice)
    while 1 in rest and 2 in rest:
        run: list[int] = []
        while len(run) + 1 in rest:
            run.append(len(run) + 1)
            rest.remove(run[-1])
        runs.append(run)
    return runs, rest


class RunForIt(Game):
    about = About(
        id="run-for-it",
        order=9,
        name=msg("Run For It"),
        dice=msg("6 dice"),
        skill=msg("Ordering, and counting in fives"),
        skills=(Skill.MULTIPLICATION, Skill.MATCHING),
        ages=(5, 8),
        summary=msg("Find runs that start at 1. Every die in a run scores 5."),
        options=(target(100), FINISH_ROUND),
        short={"target": 40},
    )

    def how_to_play(self) -> list[Text]:
        return [
            throw_dice(6),
            msg("Look for runs that start at 1, such as 1, 2, 3."),
            msg("Every die in a run scores 5."),
            self.how_to_win(),
        ]

    def rulings(self) -> list[Text]:
        return [
            msg("A run is at least two dice long, so a 1 alone scores nothing."),
            msg("Each die is used only once."),
        ]

    def example(self) -> list[Action]:
        return [roll(1, 2, 1, 2, 3, 4), roll(1, 3, 4, 4, 5, 6)]

    def dice_to_throw(self) -> int:
        return 6

    def roll(self, dice: list[int]) -> None:
        runs, _ = runs_in(dice)
        if not (used := sum(map(len, runs))):
            return self.score(0, msg("There is no {face}, so there is no run", face=2 if 1 in dice else 1))
        if used == 6:
            self.celebrate("advance", self.turn, msg("All six dice!"))
        found = [msg("A run from 1 to {last}", last=run[-1]) for run in runs]
        self.score(used * 5, *found, maths(f"{used} × 5 = {used * 5}"))

    def ask(self, throw: Throw) -> Question | None:
        runs, _ = runs_in(throw.dice)
        if not runs:
            return None
        question = multiplying(msg("Each die in a run scores 5. What does this throw score?"), sum(map(len, runs)), 5)
        return replace(
            question,
            view=[pieces.groups(*(("", run, "good") for run in runs))],
            hint=msg("Count in fives, once for each die in a run."),
            slips=(),
            step=5,
        )

    def view(self) -> list[Piece]:
        runs, rest = runs_in(self.last["dice"])
        groups = pieces.groups(*((points(5 * len(run)), run, "good") for run in runs), (msg("No run"), rest, "spare"))
        return [groups, *super().view()]
