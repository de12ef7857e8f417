from companion.games import pieces
from companion.games.about import About
from companion.games.actions import Action, roll
from companion.games.game import Game
from companion.games.options import Number, rounds
from companion.games.questions import Question, Skill, addition_facts
from companion.games.words import added


class Make10(Game):
    about = About(
        id="make-10",
        order=2,
        name="Make 10",
        aliases=("Make Ten",),
        dice="1 or 2 dice",
        skill="Number bonds to 10",
        skills=(Skill.ADDITION, Skill.SUBTRACTION),
        ages=(4, 7),
        summary="Score whatever it takes to turn your throw into 10.",
        options=(Number("dice", "Dice", "Two dice bring in taking away.", 1, least=1, most=2), rounds(10)),
        short={"rounds": 3},
    )

    def how_to_play(self) -> list[str]:
        if self.options["dice"] == 1:
            steps = ["Throw one die.", "Work out what you must add to make 10."]
        else:
            steps = ["Throw two dice and add them.", "Work out what you must add or take away to make 10."]
        return [*steps, "That number is your score for the turn.", self.how_to_win()]

    def rulings(self) -> list[str]:
        return ["A throw of exactly 10 scores 0."] if self.options["dice"] == 2 else []

    def example(self) -> list[Action]:
        return [roll(3), roll(6)] if self.options["dice"] == 1 else [roll(1, 2), roll(6, 6)]

    def instruction(self) -> str:
        return f"{super().instruction()} and make 10"

    def roll(self, dice: list[int]) -> None:
        total = sum(dice)
        gap = abs(10 - total)
        bond = f"{total} {'−' if total > 10 else '+'} {gap}"
        question = Question(
            text=f"What must {self.name} {'add or take away' if dice[1:] else 'add'} to make 10?",
            answer=gap,
            skill=Skill.SUBTRACTION if total > 10 else Skill.ADDITION,
            hint="How many do not fit in the ten frame?" if total > 10 else "How many boxes are still empty?",
            view=[pieces.frame(total)],
            facts=[*addition_facts(dice), bond],
        )
        self.score(gap, *([added(dice)] if dice[1:] else []), f"{bond} = 10", question=question)

    def wide_gap(self) -> int:
        return 10

    def view(self) -> list[pieces.Piece]:
        return [pieces.frame(sum(self.last["dice"])), *super().view()]
