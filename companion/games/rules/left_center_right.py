from dataclasses import dataclass, field

from companion.games import pieces
from companion.games.about import About
from companion.games.actions import Action, roll
from companion.games.game import Game
from companion.games.options import Number
from companion.games.questions import Question, Skill
from companion.games.words import count

LEFT, CENTRE, RIGHT = 4, 5, 6
MOST_DICE = 3


@dataclass
class LeftCenterRight(Game):
    about = About(
        id="left-center-right",
        order=16,
        name="Left Center Right",
        aliases=("LCR", "Left Centre Right"),
        dice="1 to 3 dice",
        skill="Taking away from a small number; left and right",
        skills=(Skill.SUBTRACTION,),
        ages=(5, 8),
        summary="The dice send your chips left, right or to the centre. Be the last with any.",
        options=(Number("chips", "Chips each", "How many chips each player starts with.", 3, least=1, most=20),),
        short={"chips": 2},
        min_players=3,
        example_players=3,
        score_label="chips",
    )

    centre: int = 0
    moved: list[dict[str, int | None]] = field(default_factory=list)  # by the last throw; to None is to the centre

    def how_to_play(self) -> list[str]:
        return [
            f"Sit in a circle with {count(self.options['chips'], 'chip')} each.",
            "Throw one die for each chip that you have, three at most.",
            "Each 4 passes a chip left, each 5 to the centre and each 6 right. A 1, 2 or 3 does nothing.",
            "The last player with any chips wins.",
        ]

    def rulings(self) -> list[str]:
        return [
            "Left is the next player in the list, and right is the one before.",
            "With no chips you miss your turn, but you can still be given some.",
            "A player who leaves takes their chips out of play.",
        ]

    def example(self) -> list[Action]:
        chips = self.options["chips"]
        return [roll(*(LEFT, CENTRE, 2)[:chips]), roll(*(RIGHT, 1, 3)[: chips + 1])]

    def set_up(self) -> None:
        self.scores = [self.options["chips"]] * len(self.players)

    def set_up_latecomer(self, player: int) -> None:
        self.scores[player] = self.options["chips"]

    def dice_to_throw(self) -> int:
        return min(MOST_DICE, self.scores[self.turn])

    def roll(self, dice: list[int]) -> None:
        circle, had = self.present, self.scores[self.turn]
        seat = circle.index(self.turn)
        goes_to = {LEFT: circle[(seat + 1) % len(circle)], CENTRE: None, RIGHT: circle[seat - 1]}
        self.moved, working = [], []
        for face, player in goes_to.items():
            if chips := dice.count(face):
                self._pass(chips, player)
                side = {LEFT: " on the left", CENTRE: "", RIGHT: " on the right"}[face]
                working.append(f"{chips} to {'the centre' if player is None else self.players[player]}{side}")
        kept = self.scores[self.turn]
        facts = [f"{had} − {had - kept}"] if kept < had else []
        question = Question(
            text=f"{self.name} had {count(had, 'chip')}. How many stay?",
            answer=kept,
            skill=Skill.SUBTRACTION,
            hint="Each four, five or six takes a chip away.",
            view=[
                pieces.groups(
                    ("A chip goes", [die for die in dice if die in goes_to], "bad"),
                    ("Nothing moves", [die for die in dice if die not in goes_to], "spare"),
                )
            ],
            facts=facts,
        )
        working += [f"{fact} = {kept}" for fact in facts] or ["No chip moves"]
        self.tell(f"Keeps {count(kept, 'chip')}" if kept else "Keeps no chips", *working, question=question)
        self.end_turn()

    def is_out(self, player: int) -> bool:
        return not self.scores[player]

    def is_decided(self) -> bool:
        return len(self.playing) < 2

    def wide_gap(self) -> int:
        return self.options["chips"] + 2

    def view(self) -> list[pieces.Piece]:
        circle = {
            "kind": "circle",
            "held": self.scores,
            "centre": self.centre,
            "moved": self.moved if self.last["dice"] else [],
            "faces": {"left": LEFT, "centre": CENTRE, "right": RIGHT},
        }
        return [circle, *super().view()]

    def _pass(self, chips: int, player: int | None) -> None:
        self.scores[self.turn] -= chips
        if player is None:
            self.centre += chips
        else:
            self.scores[player] += chips
        self.moved.append({"from": self.turn, "to": player, "count": chips})
