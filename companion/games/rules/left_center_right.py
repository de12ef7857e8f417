from dataclasses import dataclass, field

from companion.games import pieces
from companion.games.about import About
from companion.games.actions import Action, roll
from companion.games.game import Game
from companion.games.options import Number
from companion.games.pieces import CircleFaces, CirclePiece, Moved, Piece
from companion.games.questions import BOX, Question, Skill, Throw
from companion.games.sums import minus, missing_start
from companion.messages import Text, maths, msg, plural

LEFT, CENTRE, RIGHT = 4, 5, 6
MOST_DICE = 3


@dataclass
class LeftCenterRight(Game):
    about = About(
        id="left-center-right",
        order=16,
        name=msg("Left Center Right"),
        aliases=("LCR", "Left Centre Right"),
        dice=msg("1 to 3 dice"),
        skill=msg("Taking away from a small number; left and right"),
        skills=(Skill.SUBTRACTION,),
        ages=(5, 8),
        summary=msg("The dice send your chips left, right or to the centre. Be the last with any."),
        options=(
            Number("chips", msg("Chips each"), msg("How many chips each player starts with."), 3, least=1, most=20),
        ),
        short={"chips": 2},
        min_players=3,
        example_players=3,
        unit=lambda score: plural("chip", "chips", score),
    )

    centre: int = 0
    moved: list[Moved] = field(default_factory=list)  # by the last throw

    def how_to_play(self) -> list[Text]:
        return [
            plural(
                "Sit in a circle with {count} chip each.",
                "Sit in a circle with {count} chips each.",
                self.options["chips"],
            ),
            msg("Throw one die for each chip that you have, three at most."),
            msg("Each 4 passes a chip left, each 5 to the centre and each 6 right. A 1, 2 or 3 does nothing."),
            msg("The last player with any chips wins."),
        ]

    def rulings(self) -> list[Text]:
        return [
            msg("Left is the next player in the list, and right is the one before."),
            msg("With no chips you miss your turn, but you can still be given some."),
            msg("A player who leaves takes their chips out of play."),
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
                working.append(self._passed(chips, face, player))
        kept = self.scores[self.turn]
        working.append(maths(f"{had} − {had - kept} = {kept}") if kept < had else msg("No chip moves"))
        self.tell(
            plural("Keeps {count} chip", "Keeps {count} chips", kept) if kept else msg("Keeps no chips"), *working
        )
        self.end_turn()

    def ask(self, throw: Throw) -> Question | None:
        had, going = throw.had, [die for die in throw.dice if die >= LEFT]
        if not going:
            return None
        staying = [die for die in throw.dice if die < LEFT]
        return Question(
            text=plural(
                "{name} had {count} chip. How many stay?",
                "{name} had {count} chips. How many stay?",
                had,
                name=throw.name,
            ),
            sum=f"{had} − {len(going)} = {BOX}",
            view=[pieces.groups((msg("A chip goes"), going, "bad"), (msg("Nothing moves"), staying, "spare"))],
            answer=had - len(going),
            skill=Skill.SUBTRACTION,
            hint=msg("Each four, five or six takes a chip away."),
            hint_view=[pieces.hops(had, [-1] * len(going))],
            facts=[minus(had, len(going))],
        )

    def stretch(self, throw: Throw, core: Question) -> Question:
        return missing_start(core, [throw.had - core.answer], throw.had)

    def _passed(self, chips: int, face: int, player: int | None) -> Text:
        if player is None:
            return msg("{chips} to the centre", chips=chips)
        if face == LEFT:
            return msg("{chips} to {name} on the left", chips=chips, name=self.name_of(player))
        return msg("{chips} to {name} on the right", chips=chips, name=self.name_of(player))

    def is_out(self, player: int) -> bool:
        return not self.scores[player]

    def is_decided(self) -> bool:
        return len(self.playing) < 2

    def wide_gap(self) -> int:
        return self.options["chips"] + 2

    def view(self) -> list[Piece]:
        circle = CirclePiece(
            kind="circle",
            held=self.scores,
            centre=self.centre,
            moved=self.moved if self.last["dice"] else [],
            faces=CircleFaces(left=LEFT, centre=CENTRE, right=RIGHT),
        )
        return [circle, *super().view()]

    def _pass(self, chips: int, player: int | None) -> None:
        self.scores[self.turn] -= chips
        if player is None:
            self.centre += chips
        else:
            self.scores[player] += chips
        self.moved.append(pieces.moved(self.turn, player, chips))
