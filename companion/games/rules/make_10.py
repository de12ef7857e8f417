from companion.games import pieces
from companion.games.about import About
from companion.games.game import Game
from companion.games.options import Number, rounds
from companion.games.words import added


class Make10(Game):
    about = About(
        id="make-10",
        order=2,
        name="Make 10",
        aliases=("Make Ten",),
        dice="1 or 2 dice",
        skill="Number bonds to 10",
        summary="Score whatever it takes to turn your throw into 10.",
        how_to_play=(
            "Throw once. With two dice, add them.",
            "Work out what you must add or take away to make 10.",
            "That number is your score for the turn.",
            "After the last round, the highest total wins.",
        ),
        example="A 3 scores 7, because 3 + 7 = 10. Two 6s score 2, because 12 − 2 = 10.",
        rulings=("The game lasts a set number of rounds.", "A throw of exactly 10 scores 0."),
        options=(Number("dice", "Dice", "Two dice bring in taking away.", 1, least=1, most=2), rounds(10)),
        short={"rounds": 3},
    )

    def instruction(self) -> str:
        return f"{super().instruction()} and make 10"

    def roll(self, dice: list[int]) -> None:
        total = sum(dice)
        gap = abs(10 - total)
        bond = f"{total} {'−' if total > 10 else '+'} {gap} = 10"
        self.score(gap, *([added(dice)] if dice[1:] else []), bond, question="What makes 10?")

    def wide_gap(self) -> int:
        return 10

    def view(self) -> list[pieces.Piece]:
        return [{"kind": "frame", "size": 10, "filled": sum(self.last["dice"])}, *super().view()]
