from companion.games import pieces
from companion.games.about import About
from companion.games.actions import Action, roll
from companion.games.game import Game
from companion.games.options import FINISH_ROUND, target
from companion.games.questions import Question, Skill, spotting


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


def _question(runs: list[list[int]], dice: list[int]) -> Question:
    text, used = "Each die in a run scores 5. What does this throw score?", sum(map(len, runs))
    if not runs:
        return spotting(text, 0, "A run must start with a 1 and a 2. Can you find both?", sorted(dice))
    return Question(
        text=text,
        answer=used * 5,
        skill=Skill.MULTIPLICATION,
        hint="Count in fives, once for each die in a run.",
        view=[pieces.groups(*(("A run", run, "good") for run in runs)), pieces.array(used, 5)],
        facts=[f"{used} × 5"],
    )


class RunForIt(Game):
    about = About(
        id="run-for-it",
        order=9,
        name="Run For It",
        dice="6 dice",
        skill="Ordering, and counting in fives",
        skills=(Skill.MULTIPLICATION, Skill.MATCHING),
        ages=(5, 8),
        summary="Find runs that start at 1. Every die in a run scores 5.",
        options=(target(100), FINISH_ROUND),
        short={"target": 40},
    )

    def how_to_play(self) -> list[str]:
        return [
            "Throw six dice.",
            "Look for runs that start at 1, such as 1, 2, 3.",
            "Every die in a run scores 5.",
            self.how_to_win(),
        ]

    def rulings(self) -> list[str]:
        return ["A run is at least two dice long, so a 1 alone scores nothing.", "Each die is used only once."]

    def example(self) -> list[Action]:
        return [roll(1, 2, 1, 2, 3, 4), roll(1, 3, 4, 4, 5, 6)]

    def dice_to_throw(self) -> int:
        return 6

    def roll(self, dice: list[int]) -> None:
        runs, _ = runs_in(dice)
        used = sum(map(len, runs))
        working = [f"Run {'-'.join(map(str, run))}" for run in runs]
        working.append(f"{used} × 5 = {used * 5}" if runs else f"No run: there is no {2 if 1 in dice else 1}")
        if used == 6:
            self.celebrate("advance", self.turn, "All six dice!")
        self.score(used * 5, *working, question=_question(runs, dice))

    def view(self) -> list[pieces.Piece]:
        runs, rest = runs_in(self.last["dice"])
        groups = pieces.groups(*((f"{5 * len(run)} points", run, "good") for run in runs), ("No run", rest, "spare"))
        return [groups, *super().view()]
