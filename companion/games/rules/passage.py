from dataclasses import dataclass, field

from companion.games import pieces
from companion.games.about import About
from companion.games.game import Game
from companion.games.options import FINISH_ROUND, target
from companion.games.words import listed


@dataclass
class Passage(Game):
    about = About(
        id="passage",
        order=8,
        name="Passage",
        dice="2 dice",
        skill="Recognising numbers, and counting on",
        summary="Score a point for every die that shows the point number.",
        how_to_play=(
            "Everyone throws one die. The highest will start.",
            "The lowest throws one die again, to set the point number.",
            "On your turn, throw two dice. Each die that shows the point number scores 1.",
            "The first to reach the target wins.",
        ),
        example="The point number is 4. A 4 and a 2 score 1; two 4s score 2; a 1 and a 3 score nothing.",
        rulings=(
            "Those tied for highest throw again among themselves.",
            "The lowest first throw sets the point: never the starter, and the earliest listed on a tie.",
            "Sums do not count.",
        ),
        options=(target(11), FINISH_ROUND),
        short={"target": 4},
        min_players=2,
    )

    stage: str = "opening"  # then "point", then "play"
    queue: list[int] = field(default_factory=list)  # who has still to throw in this heat of the opening
    heat: list[list[int]] = field(default_factory=list)  # player and die
    first_throws: list[list[int]] = field(default_factory=list)
    point: int | None = None

    def set_up(self) -> None:
        self.queue = self.present

    def dice_to_throw(self) -> int:
        return 2 if self.stage == "play" else 1

    def instruction(self) -> str:
        if self.stage == "opening":
            return "A tie: throw 1 die again" if self.first_throws else "Throw 1 die to see who starts"
        return "Throw 1 die to set the point number" if self.stage == "point" else f"Throw 2 dice for a {self.point}"

    def roll(self, dice: list[int]) -> None:
        if self.stage == "opening":
            self.heat.append([self.turn, dice[0]])
            self.tell(f"Throws {dice[0]}")
            self.end_turn()
        elif self.stage == "point":
            self.point, self.stage = dice[0], "play"
            self.tell(f"The point number is {self.point}")
            self.turn = self._present_from(self.starter)
        else:
            hits = sum(die == self.point for die in dice)
            working = f"{('Neither die shows', 'One die shows', 'Both dice show')[hits]} {self.point}"
            self.score(hits, working, question=f"The point number is {self.point}. What is the score?")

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
        self.heat = []
        if len(highest) > 1:
            self.queue, self.turn = highest, highest[0]
            self.last["working"].append(f"{listed(self.players[player] for player in highest)} tie for highest")
            return
        self.stage, self.starter = "point", highest[0] if highest else self.present[0]
        self.last["working"].append(f"{self.players[self.starter]} will start")
        firsts = {throw[0]: throw[1] for throw in self.first_throws}
        self.turn = min((p for p in self.present if p != self.starter), key=lambda player: firsts.get(player, 7))

    def _highest(self) -> list[int]:
        dice = {player: die for player, die in self.heat if player not in self.left}
        return [player for player, die in dice.items() if die == max(dice.values())]

    def _present_from(self, seat: int) -> int:
        return min(self.present, key=lambda player: (player - seat) % len(self.players))

    def view(self) -> list[pieces.Piece]:
        if self.stage != "play":
            entries = [(player, [die], die) for player, die in self.heat or self.first_throws]
            best = [self.starter] if self.stage == "point" else self._highest() or self.queue
            return [pieces.contest(entries, best, self.stage == "point")]
        dice = self.last["dice"] if len(self.last["dice"]) == 2 else []
        hits, misses = [die for die in dice if die == self.point], [die for die in dice if die != self.point]
        groups = pieces.groups(("The point", hits, "good"), ("No score", misses, "spare"))
        return [pieces.fact("Point number", self.point), groups, *super().view()]
