from dataclasses import dataclass, field

from companion.games import pieces
from companion.games.about import About
from companion.games.actions import Action, roll
from companion.games.game import Game
from companion.games.options import FINISH_ROUND, target
from companion.games.questions import Skill, spotting
from companion.games.words import listed


@dataclass
class Passage(Game):
    about = About(
        id="passage",
        order=8,
        name="Passage",
        dice="2 dice",
        skill="Recognising numbers, and counting on",
        skills=(Skill.MATCHING,),
        ages=(4, 6),
        summary="Score a point for every die that shows the point number.",
        options=(target(11), FINISH_ROUND),
        short={"target": 4},
        min_players=2,
    )

    stage: str = "opening"  # then "point", then "play"
    queue: list[int] = field(default_factory=list)  # who has still to throw in this heat of the opening
    heat: list[list[int]] = field(default_factory=list)  # player and die
    first_throws: list[list[int]] = field(default_factory=list)
    last_heat: list[list[int]] = field(default_factory=list)  # the latest to have ended
    point: int | None = None

    def how_to_play(self) -> list[str]:
        return [
            "Everyone throws one die. The highest will start.",
            "The lowest throws one die again, to set the point number.",
            "On your turn, throw two dice. Each die that shows the point number scores 1.",
            self.how_to_win(),
        ]

    def rulings(self) -> list[str]:
        return [
            "Those tied for highest throw again among themselves.",
            "The lowest first throw sets the point: never the starter, and the earliest listed on a tie.",
            "Sums do not count.",
        ]

    def example(self) -> list[Action]:
        return [roll(5), roll(2), roll(4), roll(4, 4)]

    def set_up(self) -> None:
        self.queue = self.present

    def set_up_latecomer(self, player: int) -> None:
        if self.stage == "opening" and not self.first_throws:
            self.queue.append(player)

    def dice_to_throw(self) -> int:
        return 2 if self.stage == "play" else 1

    def instruction(self) -> str:
        if self.stage == "opening":
            return "A tie: throw 1 die again" if self.first_throws else "Throw 1 die to see who starts"
        return "Throw 1 die to set the point number" if self.stage == "point" else f"Throw 2 dice for a {self.point}"

    def roll(self, dice: list[int]) -> None:
        if self.stage == "opening":
            self.heat.append([self.turn, dice[0]])
            self.tell(f"The highest is {max(die for player, die in self.heat if player not in self.left)}")
            self.end_turn()
        elif self.stage == "point":
            self.point, self.stage = dice[0], "play"
            self.tell(f"The point number is {self.point}")
            self.turn = self._present_from(self.starter)
        else:
            hits = sum(die == self.point for die in dice)
            working = f"{('Neither die shows', 'One die shows', 'Both dice show')[hits]} {self.point}"
            asked = f"The point number is {self.point}. What does this throw score?"
            self.score(hits, working, question=spotting(asked, hits, "How many dice show the point number?", dice))

    def end_turn(self) -> None:
        if self.stage == "play":
            return super().end_turn()
        if self.stage == "point":  # skipped, or left
            self.turn = self._present_from(self.turn + 1)
            return
        self.queue = [player for player in self.queue if player != self.turn and player not in self.left]
        if self.queue:
            self.turn = self.queue[0]
        else:
            self._end_heat()

    def _end_heat(self) -> None:
        self.first_throws = self.first_throws or self.heat
        highest = self._highest()
        self.last_heat, self.heat = self.heat, []
        if len(highest) > 1:
            self.queue, self.turn = highest, highest[0]
            self.tell(f"{listed(self.players[player] for player in highest)} tie for highest", self.last["result"])
            return
        self.stage, self.starter = "point", highest[0] if highest else self.present[0]
        firsts = {throw[0]: throw[1] for throw in self.first_throws}
        self.turn = min((p for p in self.present if p != self.starter), key=lambda player: firsts.get(player, 7))
        self.tell(f"{self.players[self.starter]} will start", self.last["result"])

    def _highest(self) -> list[int]:
        dice = {player: die for player, die in self.heat if player not in self.left}
        return [player for player, die in dice.items() if die == max(dice.values())]

    def _present_from(self, seat: int) -> int:
        return min(self.present, key=lambda player: (player - seat) % len(self.players))

    def view(self) -> list[pieces.Piece]:
        if self.stage != "play":
            decided = self.stage == "point"
            entries = [(player, [die], die) for player, die in (self.last_heat if decided else self.heat)]
            to_throw = [] if decided or self.over else [player for player in self.queue if player not in self.left]
            return [pieces.contest(entries, [self.starter] if decided else self._highest(), to_throw)]
        dice = self.last["dice"] if len(self.last["dice"]) == 2 else []
        hits, misses = [die for die in dice if die == self.point], [die for die in dice if die != self.point]
        groups = pieces.groups(("The point", hits, "good"), ("No score", misses, "spare"))
        return [pieces.fact("Point number", self.point), groups, *super().view()]
