from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations, product
from typing import Any

import numpy as np

from companion.games import pieces
from companion.games.about import About
from companion.games.actions import Action, roll
from companion.games.game import Game
from companion.games.options import FINISH_ROUND, Switch
from companion.games.questions import Question, Skill, addition_facts
from companion.games.race import Race
from companion.games.words import count

TRACK = (*range(1, 13), *range(11, 0, -1))
HANDS = [hand for size in (1, 2, 3) for hand in combinations(range(3), size)]  # the fewest dice first
THROWS = Counter(tuple(sorted(dice)) for dice in product(range(1, 7), repeat=3))
LONG_ADVANCE = 4

Hand = tuple[int, ...]  # the indices of the dice that make one step


@cache
def advance(position: int, end: int, dice: tuple[int, ...], reuse: bool, spent: Hand = ()) -> tuple[Hand, ...]:
    """The dice for each step of the longest advance that the throw allows."""
    if position == end:
        return ()
    hands = [hand for hand in HANDS if sum(dice[die] for die in hand) == TRACK[position] and not set(hand) & set(spent)]
    ways = ((hand, *advance(position + 1, end, dice, reuse, () if reuse else spent + hand)) for hand in hands)
    return max(ways, key=len, default=())


@cache
def ways_to_make(number: int) -> int:
    """How many of the 216 throws make the number."""
    return sum(ways for dice, ways in THROWS.items() if advance(number - 1, number, dice, True))


@cache
def race(end: int, reuse: bool, extra_roll: bool) -> Race:
    turn = np.zeros((end + 1, end + 1))
    turn[end, end] = 1
    for position in reversed(range(end)):
        for dice, ways in THROWS.items():
            steps = len(advance(position, end, dice, reuse))
            if steps and extra_roll:
                turn[position] += ways / 216 * turn[position + steps]
            else:
                turn[position, position + steps] += ways / 216
    return Race(turn)


@dataclass
class Martinetti(Game):
    about = About(
        id="martinetti",
        order=1,
        name="Martinetti",
        aliases=("Centennial", "Ohio", "Round Dozen"),
        dice="3 dice",
        skill="Adding two or three numbers in every way",
        skills=(Skill.ADDITION,),
        ages=(5, 9),
        summary="Race from 1 up to 12 and back, making each number from your dice. Best with two or three players.",
        options=(
            Switch(
                "reuse", "Reuse dice", "A die may serve several steps of one throw. If not, each serves once.", True
            ),
            Switch("extra_roll", "Extra throw", "A player who moved throws again.", False),
            Switch("return_trip", "There and back", "Race up to 12 and back to 1. If not, the race ends at 12.", True),
            FINISH_ROUND,
        ),
        short={"return_trip": False},
        score_label="steps",
    )

    steps: list[dict[str, Any]] = field(default_factory=list)  # of the latest throw

    @property
    def target(self) -> int:
        return len(TRACK) if self.options["return_trip"] else 12

    @property
    def needs(self) -> int:
        return TRACK[self.scores[self.turn]]

    def how_to_play(self) -> list[str]:
        back, reuse = self.options["return_trip"], self.options["reuse"]
        home = "get back to 1" if back else "reach 12"
        return [
            f"Throw three dice. You need 1 first, then 2, and so on up to 12{' and back down to 1' * back}.",
            "Make your number with one die, or by adding two or three.",
            f"Keep stepping with {'the same throw until it' if reuse else 'the dice not yet used until they'}"
            f" cannot make your next number.{' If you moved, throw again.' * self.options['extra_roll']}",
            f"When someone is the first to {home}, finish the round. All who get there share the win."
            if self.options["finish_round"]
            else f"The first to {home} wins.",
        ]

    def rulings(self) -> list[str]:
        return [
            "A die may serve several steps of one throw."
            if self.options["reuse"]
            else "Each die serves only once, and you get the longest advance that the dice allow.",
            *["The 12 is made once, so the track has 23 steps."] * self.options["return_trip"],
        ]

    def example(self) -> list[Action]:
        return [roll(1, 2, 5), roll(2, 3, 4)]

    def dice_to_throw(self) -> int:
        return 3

    def instruction(self) -> str:
        return f"Throw 3 dice and make {self.needs}"

    def roll(self, dice: list[int]) -> None:
        start = self.scores[self.turn]
        hands = advance(start, self.target, tuple(dice), self.options["reuse"])
        self.steps = [_step(position, hand, dice) for position, hand in enumerate(hands, start + 1)]
        self.scores[self.turn] += len(hands)
        home = self.scores[self.turn] == self.target
        working = [step["reason"] for step in self.steps] + ([] if home else [self._why_it_stopped(dice)])
        moved = f"{count(len(hands), 'step')}, to {self.steps[-1]['number']}" if hands else "No move"
        self.tell(f"{moved}: home!" if home else moved, *working, question=self._question(start, hands, dice))
        if len(hands) >= LONG_ADVANCE:
            self.celebrate("advance", self.turn, f"{len(hands)} steps in one throw!")
        if home or not (hands and self.options["extra_roll"]):
            self.end_turn()

    def _question(self, start: int, hands: tuple[Hand, ...], dice: list[int]) -> Question:
        reached = start + len(hands)
        printed = TRACK[reached - 1] if reached else 0
        again = "" if self.options["reuse"] else " with the dice that are left"
        return Question(
            text=f"How far can {self.name} go?",
            kind="space",
            answer=reached,
            also_right=[printed] if printed < start else [],  # on the way back, a typed 9 can only mean that space
            skill=Skill.ADDITION,
            hint=f"Can one die, or two or three added, make {TRACK[start]}? If so, try the next number{again}.",
            view=[pieces.groups(*((" + ".join(map(str, way)), way, "kept") for way in _ways_to_add(dice)))],
            facts=[fact for hand in hands for fact in addition_facts(sorted(dice[die] for die in hand))],
        )

    def _why_it_stopped(self, dice: list[int]) -> str:
        if any(sum(dice[die] for die in hand) == self.needs for hand in HANDS):
            return f"can't make {self.needs} with the dice that are left"
        return f"can't make {self.needs}"

    def chances(self) -> list[float]:
        """Each player's exact chance of winning. A shared win is split evenly, so that they add up to 1."""
        if self.over:
            chances = dict.fromkeys(self.winners, 1 / len(self.winners))
        else:
            to_play = self.still_to_throw()
            played = [player for player in self.present if player not in to_play]
            wins = race(self.target, self.options["reuse"], self.options["extra_roll"]).chances(
                [self.scores[player] for player in to_play],
                [self.scores[player] for player in played],
                self.options["finish_round"],
                self.last_round,
            )
            chances = dict(zip(to_play + played, wins, strict=True))
        return [round(chances.get(player, 0.0), 12) for player in range(len(self.players))]

    def extras(self) -> dict[str, Any]:
        return {"chances": self.chances()}

    def view(self) -> list[pieces.Piece]:
        ways = 0 if self.over else ways_to_make(self.needs)
        track = {
            "kind": "track",
            "numbers": TRACK[: self.target],
            "positions": self.scores,
            "steps": self.steps if self.last["dice"] else [],
            "needs": None if self.over else {"number": self.needs, "ways": ways, "of": 216, "chance": ways / 216},
        }
        return [track]


def _ways_to_add(dice: list[int]) -> list[tuple[int, ...]]:
    return list(dict.fromkeys(way for size in (2, 3) for way in combinations(sorted(dice), size)))


def _step(position: int, hand: Hand, dice: list[int]) -> dict[str, Any]:
    number = TRACK[position - 1]
    reason = f"{number} = {' + '.join(map(str, sorted(dice[die] for die in hand)))}"
    return {
        "position": position,
        "number": number,
        "dice": list(hand),
        "reason": reason if hand[1:] else f"{number} on a die",
    }
