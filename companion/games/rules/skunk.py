from dataclasses import dataclass, field, replace
from typing import Any

from companion.games import pieces
from companion.games.about import About
from companion.games.actions import Action, index, roll
from companion.games.errors import Illegal, Malformed
from companion.games.game import Game
from companion.games.moves import Move
from companion.games.names import MAX_PLAYERS
from companion.games.options import rounds
from companion.games.questions import Skill, adding, spotting
from companion.games.words import added, count, listed

MOST_NAMED = 3  # more players than this are counted instead


def parse_players(value: object) -> list[int]:
    if not isinstance(value, list) or not 1 <= len(value) <= MAX_PLAYERS or len(set(map(index, value))) < len(value):
        raise Malformed("Expected a list of players' numbers with none twice, such as [0, 3].")
    return value


@dataclass
class Skunk(Game):
    about = About(
        id="skunk",
        order=17,
        name="SKUNK",
        dice="2 dice",
        skill="Running totals, and weighing a risk",
        skills=(Skill.ADDITION, Skill.PROBABILITY),
        ages=(6, 12),
        summary="The whole class stands, and every throw counts for all. Sit to bank the total before a 1 comes.",
        options=(replace(rounds(5, "How many times everyone stands up."), most=100),),
        short={"rounds": 3},
        example_players=3,
    )

    moves = (
        Move(name="sit", parse=parse_players, key="", by_anyone=True, seconds=5),
        Move(name="stand", parse=parse_players, key="", by_anyone=True),
    )

    total: int = 0
    sat: list[int | None] = field(default_factory=list)  # what each player has banked in this round; None if standing
    past: list[dict[str, Any]] = field(default_factory=list)  # each round's highest total, its sat, and who was wiped

    def how_to_play(self) -> list[str]:
        return [
            "Everyone stands. Throw two dice, and add them to the round's total.",
            "After any throw you may sit down and bank the total. You then wait for the next round.",
            "A 1 ends the round, with nothing for those still standing. Two 1s lose their bank as well.",
            self.how_to_win(),
        ]

    def rulings(self) -> list[str]:
        return [
            "Nobody may sit before a round's first throw. A round also ends when everyone is sitting.",
            "The dice pass to the next player after every throw, standing or not.",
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

    def instruction(self) -> str:
        return (
            f"Sit to bank {self.total}, or stand for the next throw" if self.total else "Everyone stand! Throw 2 dice"
        )

    def roll(self, dice: list[int]) -> None:
        before = self.total
        asked = f"The round's total was {before}. What is it now?" if before else "What is the round's total?"
        if 1 in dice:
            question = spotting(asked, 0, "What does a 1 do to the round's total?", dice)
            caught, wiped = self._named(self.standing), self.standing if dice == [1, 1] else []
            lost = f"Two 1s: no points at all for {caught}" if wiped else f"A 1: nothing this round for {caught}"
            self.tell("Skunked!", lost, question=question)
            self.celebrate("wipe", self.standing[0], "Two 1s!" if wiped else "Skunked!")
            for player in wiped:
                self.scores[player] = 0
            self._end_round(wiped)
        else:
            self.total += sum(dice)
            working = [added(dice), *([added([before, sum(dice)])] if before else [])]
            self.tell(f"Total {self.total}", *working, question=adding(asked, dice, before))
        self.end_turn()

    def sit(self, players: list[int]) -> None:
        for player in players:
            if player not in self.standing:
                raise Illegal(f"{self.name_of(player)} is not standing.")
        if not self.total:
            raise Illegal("Nobody may sit before the round's first throw.")
        for player in players:
            self.sat[player] = self.total
            self.scores[player] += self.total
        self._single_out(players[0])
        self.tell(f"{self._named(players)} {'sit and bank' if players[1:] else 'sits and banks'} {self.total}")
        if not self.standing:
            self._end_round([])

    def stand(self, players: list[int]) -> None:
        """Takes back a slip. Once the dice are thrown again it is too late, or it would be a second chance."""
        for player in players:
            if player not in self._just_sat():
                raise Illegal(f"{self.name_of(player)} has not sat down since the last throw.")
        for player in players:
            self.sat[player] = None
            self.scores[player] -= self.total
        self._single_out(players[0])
        self.tell(f"{self._named(players)} {'are' if players[1:] else 'is'} still standing")

    def leave(self, player: int) -> str:
        said = super().leave(player)
        if not self.standing:
            self._end_round([])
        return said

    def end_turn(self) -> None:
        """Only passes the dice on: a round ends by its own rules."""
        self.turns[self.turn] += 1
        self.turn = next((player for player in self.present if player > self.turn), self.present[0])

    def advice(self) -> Action | None:
        """Each seat has its own nerve, so that a simulated class does not move as one."""
        ready = [player for player in self.standing if self.total >= 10 + (player * 7 + self.round * 3) % 24]
        return Action("sit", ready) if ready else None

    def wide_gap(self) -> int:
        return 60

    def view(self) -> list[pieces.Piece]:
        standing = {
            "kind": "standing",
            "total": self.total,
            "letters": "SKUNK" if self.options["rounds"] == len("SKUNK") else "",
            "sat": self.sat,
            "actions": [self._tapped(player) for player in range(len(self.players))],
            "risk": {"ways": 11, "of": 36, "chance": 11 / 36},
            "rounds": self.past,
        }
        return [standing, *super().view()]

    def _just_sat(self) -> list[int]:
        return [player for player in self.present if self.sat[player] == self.total]

    def _tapped(self, player: int) -> dict[str, list[int]] | None:
        if self.over or not self.total or player in self.left or self.sat[player] not in (None, self.total):
            return None
        return {"sit" if self.sat[player] is None else "stand": [player]}

    def _named(self, players: list[int]) -> str:
        return listed(self.players[p] for p in players) if len(players) <= MOST_NAMED else count(len(players), "player")

    def _end_round(self, wiped: list[int]) -> None:
        self.past.append({"total": self.total, "sat": self.sat, "wiped": wiped})
        self.total, self.sat = 0, [None] * len(self.players)
        if self.is_last_round:
            self.finish()
        else:
            self.round += 1
