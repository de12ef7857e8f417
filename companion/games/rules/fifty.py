from companion.games import pieces
from companion.games.about import About
from companion.games.actions import Action, roll
from companion.games.game import Game
from companion.games.options import FINISH_ROUND, target
from companion.games.questions import Question, Skill, spotting
from companion.games.words import added, count


class Fifty(Game):
    about = About(
        id="fifty",
        order=10,
        name="Fifty",
        dice="2 dice",
        skill="Spotting doubles, and counting in fives",
        skills=(Skill.MATCHING, Skill.ADDITION),
        ages=(4, 7),
        summary="Only doubles score. Hope for 6s, and beware of 3s.",
        options=(target(50), FINISH_ROUND),
        short={"target": 15},
    )

    def how_to_play(self) -> list[str]:
        return [
            "Throw two dice. Only a double counts.",
            "Double 6 scores 25. Double 1, 2, 4 or 5 scores 5.",
            "Double 3 takes your score back to 0.",
            self.how_to_win(),
        ]

    def example(self) -> list[Action]:
        return [roll(4, 4), roll(2, 5), roll(6, 6)]

    def instruction(self) -> str:
        return "Throw 2 dice for a double"

    def roll(self, dice: list[int]) -> None:
        (a, b), before = dice, self.scores[self.turn]
        asked = f"{self.name} had {count(before, 'point')}. How many now?"
        if a != b:
            question = spotting(asked, before, "Is it a double? Only a double changes the score.", dice)
            return self.score(0, f"{a} and {b} are not a double", question=question)
        if a == 3:
            question = spotting(asked, 0, "Double 3 is the unlucky one. What does it do to a score?", dice)
            return self.wipe("Double 3 wipes the score", question=question)
        points = 25 if a == 6 else 5
        if a == 6:
            self.celebrate("advance", self.turn, "Double 6!")
        question = Question(
            text=asked,
            answer=before + points,
            skill=Skill.ADDITION if before else Skill.MATCHING,
            hint="Double 6 scores 25, and other doubles 5." + f" Start at {before} and count on." * bool(before),
            view=[pieces.dice("A double", dice)],
            facts=[f"{before} + {points}"] if before else [],
        )
        self.score(points, f"Double {a} scores {points}", added([before, points]), question=question)

    def view(self) -> list[pieces.Piece]:
        key = pieces.groups(("25 points", [6, 6], "good"), ("Back to 0", [3, 3], "bad")) | {"key": True}
        return [pieces.fact("Points for other doubles", 5), key, *super().view()]
