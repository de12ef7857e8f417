from companion.games import pieces
from companion.games.about import About
from companion.games.game import Game
from companion.games.options import FINISH_ROUND, target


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
        name="Run For It",
        dice="6 dice",
        skill="Ordering, and counting in fives",
        summary="Find runs that start at 1. Every die in a run scores 5.",
        how_to_play=(
            "Throw six dice.",
            "Look for runs that start at 1, such as 1, 2, 3.",
            "Every die in a run scores 5.",
            "The first to reach the target wins.",
        ),
        example="1, 2, 1, 2, 3, 4 holds the runs 1, 2, 3, 4 and 1, 2. Six dice score 6 × 5 = 30.",
        rulings=("A run is at least two dice long, so a 1 alone scores nothing.", "Each die is used only once."),
        options=(target(100), FINISH_ROUND),
        short={"target": 40},
    )

    def dice_to_throw(self) -> int:
        return 6

    def roll(self, dice: list[int]) -> None:
        runs, _ = runs_in(dice)
        used = sum(map(len, runs))
        working = [f"Run {'-'.join(map(str, run))}" for run in runs]
        working.append(f"{used} × 5 = {used * 5}" if runs else f"No run: there is no {2 if 1 in dice else 1}")
        if used == 6:
            self.celebrate("advance", self.turn, "All six dice!")
        self.score(used * 5, *working, question="Which runs can you find, and what do they score?")

    def view(self) -> list[pieces.Piece]:
        runs, rest = runs_in(self.last["dice"])
        groups = pieces.groups(*((f"{5 * len(run)} points", run, "good") for run in runs), ("No run", rest, "spare"))
        return [groups, *super().view()]
