from companion.games import pieces
from companion.games.about import About
from companion.games.actions import Action, roll
from companion.games.game import Game
from companion.games.options import FINISH_ROUND, target
from companion.games.phrases import added, points
from companion.games.pieces import Piece
from companion.games.questions import BOX, Question, Skill, Throw
from companion.games.sums import addition_facts, count_on, how_many_points, up_to
from companion.messages import Text, msg

POINTS = {1: 5, 2: 5, 4: 5, 5: 5, 6: 25}  # for each double but the unlucky one
SCORING = msg("Double 6 scores 25. Double 1, 2, 4 or 5 scores 5.")


class Fifty(Game):
    about = About(
        id="fifty",
        order=10,
        name=msg("Fifty"),
        dice=msg("2 dice"),
        skill=msg("Spotting doubles, and counting in fives"),
        skills=(Skill.MATCHING, Skill.ADDITION),
        ages=(4, 7),
        summary=msg("Only doubles score. Hope for 6s, and beware of 3s."),
        options=(target(50), FINISH_ROUND),
        short={"target": 15},
    )

    def how_to_play(self) -> list[Text]:
        return [
            msg("Throw 2 dice. Only a double counts."),
            SCORING,
            msg("Double 3 takes your score back to 0."),
            self.how_to_win(),
        ]

    def example(self) -> list[Action]:
        return [roll(4, 4), roll(2, 5), roll(6, 6)]

    def instruction(self) -> Text:
        return msg("Throw 2 dice for a double")

    def roll(self, dice: list[int]) -> None:
        a, b = dice
        if a != b:
            return self.score(0, msg("{a} and {b} are not a double", a=a, b=b))
        if a not in POINTS:
            return self.wipe(msg("Double 3 wipes the score"))
        if a == 6:
            self.celebrate("advance", self.turn, msg("Double 6!"))
        scored = msg("Double {face} scores {points}", face=a, points=POINTS[a])
        self.score(POINTS[a], scored, added([self.scores[self.turn], POINTS[a]]))

    def ask(self, throw: Throw) -> Question | None:
        a, b = throw.dice
        if a != b or a not in POINTS:
            return None
        had, scored = throw.had, POINTS[a]
        return Question(
            text=how_many_points(throw) if had else msg("What does this double score?"),
            sum=f"{had} + {scored} = {BOX}" if had else "",
            view=[pieces.dice(throw.dice)],
            answer=had + scored,
            skill=Skill.ADDITION if had else Skill.MATCHING,
            hint=count_on(had) if had else SCORING,
            hint_view=[pieces.hops(had, [5] * (scored // 5))],
            facts=addition_facts([had, scored]) if had else [],
            step=5,
        )

    def stretch(self, throw: Throw, core: Question) -> Question:
        return up_to(core, self.target, "" if throw.had else str(core.answer))

    def view(self) -> list[Piece]:
        key = pieces.groups((points(25), [6, 6], "good"), (msg("Back to 0"), [3, 3], "bad"))
        return [pieces.fact(msg("Points for other doubles"), 5), key | {"key": True}, *super().view()]
