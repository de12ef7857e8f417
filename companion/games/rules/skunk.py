from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta

from companion.games.about import ANY_AGE, About
from companion.games.actions import Action, Index, Sent, roll
from companion.games.game import Game
from companion.games.moves import Move
from companion.games.names import MAX_PLAYERS
from companion.games.options import rounds
from companion.games.phrases import added
from companion.games.pieces import Odds, Piece, SkunkRound, StandingPiece
from companion.games.questions import Question, Skill, Throw
from companion.games.sums import adding, up_to
from companion.messages import Illegal, Malformed, Text, msg

Players = Annotated[list[Index], Meta(min_length=1, max_length=MAX_PLAYERS)]


@dataclass
class Skunk(Game):
    about = About(
        id="skunk",
        order=17,
        name=msg("SKUNK"),
        dice=msg("2 dice"),
        skill=msg("Running totals, and weighing a risk"),
        skills=(Skill.ADDITION, Skill.PROBABILITY),
        ages=(6, ANY_AGE),
        summary=msg("Everyone stands, and every throw counts for all. Sit to bank the total before a 1 comes."),
        options=(rounds(5, msg("How many times everyone stands up."), most=100),),
        short={"rounds": 3},
        example_players=3,
        everyone_plays=True,
    )

    moves = (
        Move(name="sit", takes=Players, by_anyone=True, seconds=5),
        Move(name="stand", takes=Players, by_anyone=True),
    )

    total: int = 0
    sat: list[int | None] = field(default_factory=list)  # what each player has banked in this round; None if standing
    past: list[SkunkRound] = field(default_factory=list)

    def how_to_play(self) -> list[Text]:
        return [
            msg("Everyone stands. Throw 2 dice, and add them to the round's total."),
            msg("After any throw you may sit down and bank the total. You then wait for the next round."),
            msg("A 1 ends the round, with nothing for those still standing. Two 1s lose their bank as well."),
            self.how_to_win(),
        ]

    def rulings(self) -> list[Text]:
        return [
            msg("Nobody may sit before a round's first throw. A round also ends when everyone is sitting."),
            msg("The dice pass to the next player after every throw, standing or not."),
        ]

    def example(self) -> list[Action]:
        return [roll(3, 4), Action("sit", [0]), roll(5, 6), Action("sit", [1]), roll(1, 2)]

    def set_up(self) -> None:
        self.sat = [None] * len(self.players)

    def set_up_latecomer(self, player: int) -> None:
        self.sat.append(None)

    @property
    def standing(self) -> list[int]:
        return [player for player in self.present if self.sat[player] is None]

    def instruction(self) -> Text:
        if self.total:
            return msg("Sit to bank {points}, or stand for the next throw", points=self.total)
        return msg("Everyone stand! Throw 2 dice")

    def starting_number(self) -> int:
        return self.total

    def roll(self, dice: list[int]) -> None:
        if 1 in dice:
            self._skunk(both=dice == [1, 1])
        else:
            working = [added(dice), *([added([self.total, sum(dice)])] if self.total else [])]
            self.total += sum(dice)
            self.tell(msg("Total {points}", points=self.total), *working)
        self.end_turn()

    def _skunk(self, both: bool) -> None:
        names, wiped = self.few_names(self.standing), self.standing if both else []
        if both:
            self.tell(msg("Skunked"), msg("Two 1s, so no points at all for {names}", names=names))
        else:
            self.tell(msg("Skunked"), msg("A 1, so nothing this round for {names}", names=names))
        self.celebrate("wipe", self.standing[0], msg("Two 1s!") if both else msg("Skunked!"))
        for player in wiped:
            self.scores[player] = 0
        self._end_round(wiped)

    def ask(self, throw: Throw) -> Question | None:
        return None if 1 in throw.dice else adding(msg("What is the round's total now?"), throw.dice, throw.had)

    def stretch(self, throw: Throw, core: Question) -> Question:
        return up_to(core, 100)

    def sit(self, players: list[int]) -> None:
        for player in _once_each(players):
            if player not in self.standing:
                raise Illegal(msg("{name} is not standing.", name=self.name_of(player)))
        if not self.total:
            raise Illegal(msg("Nobody may sit before the round's first throw."))
        for player in players:
            self.sat[player] = self.total
            self.scores[player] += self.total
        self._single_out(players[0])
        names = self.few_names(players)
        if players[1:]:
            self.tell(msg("{names} sit and bank {points}", names=names, points=self.total))
        else:
            self.tell(msg("{name} sits and banks {points}", name=names, points=self.total))
        if not self.standing:
            self._end_round([])

    def stand(self, players: list[int]) -> None:
        """Takes back a slip. Once the dice are thrown again it is too late, or it would be a second chance."""
        for player in _once_each(players):
            if player not in self._just_sat():
                raise Illegal(msg("{name} has not sat down since the last throw.", name=self.name_of(player)))
        for player in players:
            self.sat[player] = None
            self.scores[player] -= self.total
        self._single_out(players[0])
        self.tell(msg("Still standing: {names}", names=self.few_names(players)))

    def leave(self, player: int) -> Text:
        said = super().leave(player)
        if not self.standing:
            self._end_round([])
        return said

    def end_turn(self) -> None:
        self.pass_the_dice()

    def undecided(self) -> list[int]:
        return self.standing if self.total and not self.over else []

    def movers(self, action: Action) -> list[int]:
        return list(action.value) if self.move(action.kind) else super().movers(action)

    def sensible_choice(self, player: int) -> Action | None:
        """Each seat has its own nerve, so that a simulated class does not move as one."""
        return Action("sit", [player]) if self.total >= 10 + (player * 7 + self.round * 3) % 24 else None

    def wide_gap(self) -> int:
        return 60

    def view(self) -> list[Piece]:
        standing = StandingPiece(
            kind="standing",
            total=self.total,
            letters="SKUNK" if self.options["rounds"] == len("SKUNK") else "",
            sat=self.sat,
            actions=[self._tapped(player) for player in range(len(self.players))],
            risk=Odds(ways=11, of=36, chance=11 / 36),
            rounds=self.past,
        )
        return [standing, *super().view()]

    def _just_sat(self) -> list[int]:
        return [player for player in self.present if self.sat[player] == self.total]

    def _tapped(self, player: int) -> Sent | None:
        if self.over or not self.total or player in self.left or self.sat[player] not in (None, self.total):
            return None
        return {"sit" if self.sat[player] is None else "stand": [player]}

    def _end_round(self, wiped: list[int]) -> None:
        self.past.append(SkunkRound(total=self.total, sat=self.sat, wiped=wiped))
        self.total, self.sat = 0, [None] * len(self.players)
        self.end_round()


def _once_each(players: list[int]) -> list[int]:
    if len(set(players)) < len(players):
        raise Malformed(msg("A player is in the list twice."))
    return players
