from companion.games import pieces
from companion.games.about import About
from companion.games.game import Game
from companion.games.options import FINISH_ROUND, target
from companion.games.words import added


class Fifty(Game):
    about = About(
        id="fifty",
        order=10,
        name="Fifty",
        dice="2 dice",
        skill="Spotting doubles, and counting in fives",
        summary="Only doubles score. Hope for 6s, and beware of 3s.",
        how_to_play=(
            "Throw two dice. Only a double counts.",
            "Double 6 scores 25. Double 1, 2, 4 or 5 scores 5.",
            "Double 3 takes your score back to 0.",
            "The first to reach the target wins.",
        ),
        example="On 10 points, a double 6 takes you to 10 + 25 = 35.",
        options=(target(50), FINISH_ROUND),
        short={"target": 15},
    )

    def instruction(self) -> str:
        return "Throw 2 dice for a double"

    def roll(self, dice: list[int]) -> None:
        (a, b), before = dice, self.scores[self.turn]
        question = f"{self.name} had {before}. What is the score now?"
        if a != b:
            return self.score(0, f"{a} and {b} are not a double", question=question)
        if a == 3:
            return self.wipe("Double 3 wipes the score", question=question)
        points = 25 if a == 6 else 5
        if a == 6:
            self.celebrate("advance", self.turn, "Double 6!")
        self.score(points, f"Double {a} scores {points}", added([before, points]), question=question)

    def view(self) -> list[pieces.Piece]:
        key = pieces.groups(("25 points", [6, 6], "good"), ("Back to 0", [3, 3], "bad")) | {"key": True}
        return [pieces.fact("Points for other doubles", 5), key, *super().view()]
