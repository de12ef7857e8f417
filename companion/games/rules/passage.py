from dataclasses import dataclass, field

from companion.games import pieces
from companion.games.about import About
from companion.games.actions import Action, roll
from companion.games.game import Game
from companion.games.options import FINISH_ROUND, target
from companion.games.pieces import GroupsPiece, Piece
from companion.games.questions import BOX, Question, Skill, Throw
from companion.games.sums import addition_facts, count_on, how_many_points, up_to
from companion.messages import Text, joined, msg


@dataclass
class Passage(Game):
    about = About(
        id="passage",
        order=8,
        name=msg("Passage"),
        dice=msg("2 dice"),
        skill=msg("Recognising numbers, and counting on"),
        skills=(Skill.MATCHING, Skill.ADDITION),
        ages=(4, 6),
        summary=msg("Score a point for every die that shows the point number."),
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

    def how_to_play(self) -> list[Text]:
        return [
            msg("Everyone throws one die. The highest will start."),
            msg("The lowest throws one die again, to set the point number."),
            msg("On your turn, throw 2 dice. Each die that shows the point number scores 1."),
            self.how_to_win(),
        ]

    def rulings(self) -> list[Text]:
        return [
            msg("Those tied for highest throw again among themselves."),
            msg("The lowest first throw sets the point: never the starter, and the earliest listed on a tie."),
            msg("Sums do not count."),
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

    def instruction(self) -> Text:
        if self.stage == "opening":
            return msg("A tie: throw 1 die again") if self.first_throws else msg("Throw 1 die to see who starts")
        if self.stage == "point":
            return msg("Throw 1 die to set the point number")
        return msg("Throw 2 dice for a {face}", face=self.point)

    def roll(self, dice: list[int]) -> None:
        if self.stage == "opening":
            self.heat.append([self.turn, dice[0]])
            self.tell(
                msg("The highest is {face}", face=max(die for player, die in self.heat if player not in self.left))
            )
            self.end_turn()
        elif self.stage == "point":
            self.point, self.stage = dice[0], "play"
            self.tell(msg("The point number is {face}", face=self.point))
            self.turn = self._present_from(self.starter)
        else:
            hits = sum(die == self.point for die in dice)
            shown = (
                msg("Neither die shows {face}", face=self.point),
                msg("One die shows {face}", face=self.point),
                msg("Both dice show {face}", face=self.point),
            )
            self.score(hits, shown[hits])

    def ask(self, throw: Throw) -> Question | None:
        had, hits = throw.had, sum(die == self.point for die in throw.dice)
        if not throw.dice[1:] or not hits:
            return None
        if not had:
            return Question(
                text=msg("How many dice show the point number?"),
                view=[pieces.fact(msg("Point number"), self.point or 0), pieces.dice(throw.dice)],
                answer=hits,
                skill=Skill.MATCHING,
                hint=msg("Count the dice that match."),
                hint_view=[self._sorted(throw.dice)],
            )
        return Question(
            text=how_many_points(throw),
            sum=f"{had} + {hits} = {BOX}",
            view=[self._sorted(throw.dice)],
            answer=had + hits,
            skill=Skill.ADDITION,
            hint=count_on(had),
            hint_view=[pieces.hops(had, [1] * hits)],
            facts=addition_facts([had, hits]),
        )

    def stretch(self, throw: Throw, core: Question) -> Question:
        return up_to(core, self.target, "" if throw.had else str(core.answer))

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
            self.tell(msg("A tie between {names}", names=self.few_names(highest)), joined([self.last["result"]]))
            return
        self.stage, self.starter = "point", highest[0] if highest else self.present[0]
        firsts = {throw[0]: throw[1] for throw in self.first_throws}
        self.turn = min((p for p in self.present if p != self.starter), key=lambda player: firsts.get(player, 7))
        self.tell(msg("{name} will start", name=self.name_of(self.starter)), joined([self.last["result"]]))

    def _highest(self) -> list[int]:
        dice = {player: die for player, die in self.heat if player not in self.left}
        return [player for player, die in dice.items() if die == max(dice.values())]

    def _present_from(self, seat: int) -> int:
        return min(self.present, key=lambda player: (player - seat) % len(self.players))

    def _sorted(self, dice: list[int]) -> GroupsPiece:
        hits, misses = [die for die in dice if die == self.point], [die for die in dice if die != self.point]
        return pieces.groups((msg("A match"), hits, "good"), (msg("No score"), misses, "spare"))

    def view(self) -> list[Piece]:
        if self.stage != "play":
            decided = self.stage == "point"
            entries = [(player, [die], die) for player, die in (self.last_heat if decided else self.heat)]
            to_throw = [] if decided or self.over else [player for player in self.queue if player not in self.left]
            return [pieces.contest(entries, [self.starter] if decided else self._highest(), to_throw)]
        dice = self.last["dice"] if len(self.last["dice"]) == 2 else []
        return [pieces.fact(msg("Point number"), self.point or 0), self._sorted(dice), *super().view()]
