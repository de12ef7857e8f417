from collections import Counter
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations, product

import numpy as np

from companion.games import pieces
from companion.games.about import ANY_AGE, About
from companion.games.actions import Action, roll
from companion.games.game import Game
from companion.games.options import FINISH_ROUND, Switch
from companion.games.phrases import plus, throw_dice
from companion.games.pieces import Piece, TrackNeeds, TrackPiece, TrackStep
from companion.games.questions import BOX, LEFT_OUT, Hint, Question, Skill, SpaceAnswer, Throw, Verdict, written_facts
from companion.games.race import Race
from companion.games.sums import addition_facts
from companion.messages import Text, Words, joined, maths, msg, plural

TRACK = (*range(1, 13), *range(11, 0, -1))
PRINTED = (0, *TRACK)  # the number on the space at each position
HANDS = [hand for size in (1, 2, 3) for hand in combinations(range(3), size)]  # the fewest dice first
THROWS = Counter(tuple(sorted(dice)) for dice in product(range(1, 7), repeat=3))
LONG_ADVANCE = 4
SPACES_AHEAD = 8  # in a question's picture: no throw goes further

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


@dataclass(frozen=True, kw_only=True)
class HowFar(Question):
    """Its answer is a position, or for the kind "number" the steps that are then left. Either says where a child
    stopped, and so which step they missed."""

    start: int
    end: int
    steps: list[list[int]]  # the dice that make each

    def judge(self, answer: int | SpaceAnswer) -> Verdict:
        if not isinstance(answer, int):
            given = answer["space"] if self.kind == "space" else max(0, self.end - answer["space"])
        else:
            given = self.answer if answer in self.accepted else self._meant(answer)
        taken = max(0, self._position(given) - self.start)
        passed, missed = (_facts(steps) for steps in (self.steps[:taken], self.steps[taken : taken + 1]))
        if given == self.answer:
            return Verdict(True, given, passed, [])
        missed = [fact for fact in missed if fact not in passed]
        return Verdict(False, given, passed + missed, missed)

    def hint_for(self, given: int | None) -> Hint:
        if given is None or not self.start <= (position := self._position(given)) <= self.end:
            return super().hint_for(None)
        reached = self.start + len(self.steps)
        if position < reached:
            dice = self.steps[position - self.start]
            text = msg("You can make {number}. Look at these dice.", number=TRACK[position])
            return Hint(
                text=text, view=[pieces.groups((maths(plus(dice)), dice, "good")), pieces.tokens([TRACK[position]])]
            )
        text = msg("Look again. Can you really make {number}?", number=PRINTED[min(reached + 1, self.end)])
        return Hint(text=text, view=list(self.hint_view))

    def label(self, value: int) -> Words:
        if self.kind != "space" or value > self.end:
            return super().label(value)
        return str(PRINTED[value])

    def mistakes(self) -> list[int]:
        """Spaces nearby, no two with the same number. At the very end of the track there may be only one."""
        reached = self._position(self.answer)
        nearby = [at for off in (-1, 1, -2, 2, 3, 4, 5) if self.start <= (at := reached + off) <= self.end]
        if self.kind != "space":
            return list(dict.fromkeys([*map(self._position, nearby), *super().mistakes()]))
        by_label: dict[Words, int] = {self.label(reached): reached}
        for position in nearby:
            if position not in self.accepted:
                by_label.setdefault(self.label(position), position)
        return list(by_label.values())[1:] or nearby

    def _position(self, value: int) -> int:
        return value if self.kind == "space" else self.end - value

    def _meant(self, typed: int) -> int:
        """On the way back, a number that as a position would lie behind the pawn is the one printed on a space."""
        if self.kind != "space" or typed >= self.start:
            return typed
        return next((at for at in range(self.start, self.end + 1) if PRINTED[at] == typed), typed)


class Martinetti(Game):
    about = About(
        id="martinetti",
        order=1,
        name=msg("Martinetti"),
        aliases=("Centennial", "Ohio", "Round Dozen"),
        dice=msg("3 dice"),
        skill=msg("Adding two or three numbers in every way"),
        skills=(Skill.ADDITION,),
        ages=(6, ANY_AGE),
        summary=msg(
            "Race from 1 up to 12 and back, making each number from your dice. Best with two or three players."
        ),
        options=(
            Switch(
                "reuse",
                msg("Reuse dice"),
                msg("You can use a die again for your next number. If not, only once."),
                True,
            ),
            Switch("extra_roll", msg("Extra throw"), msg("A player who moved throws again."), False),
            Switch(
                "return_trip",
                msg("There and back"),
                msg("Race up to 12 and back to 1. If not, the race ends at 12."),
                True,
            ),
            FINISH_ROUND,
        ),
        short={"return_trip": False},
        unit=lambda score: plural("step", "steps", score),
    )

    @property
    def target(self) -> int:
        return len(TRACK) if self.options["return_trip"] else 12

    @property
    def needs(self) -> int:
        return TRACK[self.scores[self.turn]]

    def how_to_play(self) -> list[Text]:
        if self.options["return_trip"]:
            track = msg("You need 1 first, then 2, and so on up to 12 and back down to 1.")
            win = msg("The first to get back to 1 wins.")
        else:
            track = msg("You need 1 first, then 2, and so on up to 12.")
            win = msg("The first to reach 12 wins.")
        if self.options["reuse"]:
            step = msg("Keep going with the same throw until you cannot make your next number.")
        else:
            step = msg("Keep going with the dice that you have not used, until they cannot make your next number.")
        if self.options["finish_round"]:
            win = msg("When someone gets to the end, finish the round. All who get there share the win.")
        return [
            joined([throw_dice(3), track]),
            msg("Make your number with one die, or by adding two or three."),
            joined([step, msg("If you moved, throw again.") if self.options["extra_roll"] else ""]),
            win,
        ]

    def rulings(self) -> list[Text]:
        return [
            msg("You can use the same die again for your next number.")
            if self.options["reuse"]
            else msg("You can use each die only once, and you go as far as the dice allow."),
            *[msg("The 12 is made once, so the track has 23 steps.")] * self.options["return_trip"],
        ]

    def example(self) -> list[Action]:
        return [roll(1, 2, 5), roll(2, 3, 4)]

    def dice_to_throw(self) -> int:
        return 3

    def instruction(self) -> Text:
        return msg("Throw 3 dice and make {number}", number=self.needs)

    def roll(self, dice: list[int]) -> None:
        steps = self._steps()
        self.scores[self.turn] += len(steps)
        working = [step["reason"] for step in steps]
        if home := self.scores[self.turn] == self.target:
            self.tell(msg("Home"), *working)
        else:
            result = msg("Hop to {number}", number=steps[-1]["number"]) if steps else msg("No move")
            self.tell(result, *working, self._why_it_stopped(dice))
        if len(steps) >= LONG_ADVANCE:
            self.celebrate("advance", self.turn, msg("{count} steps in one throw!", count=len(steps)))
        if home or not (steps and self.options["extra_roll"]):
            self.end_turn()

    def ask(self, throw: Throw) -> Question:
        start, dice = throw.had, throw.dice
        steps = [sorted(dice[die] for die in step["dice"]) for step in self._steps()]
        reached = start + len(steps)
        ways = dict.fromkeys(way for size in (2, 3) for way in combinations(sorted(dice), size))
        ahead = TRACK[start : self.target]
        return HowFar(
            text=msg("How far can {name} go?", name=throw.name),
            view=[pieces.tokens(ahead[:SPACES_AHEAD], flag=len(ahead) <= SPACES_AHEAD)],
            kind="space",
            answer=reached,
            also_right=[PRINTED[reached]],
            skill=Skill.ADDITION,
            hint=msg("Try one die, or add two or three."),
            hint_view=[pieces.groups(*((maths(plus(way)), way, "kept") for way in ways))],
            facts=[fact for step in steps for fact in addition_facts(step)],
            start=start,
            end=self.target,
            steps=steps,
        )

    def stretch(self, throw: Throw, core: Question) -> Question:
        """The whole throw is played in the head."""
        return replace(
            core,
            text=msg("After this throw, how many steps from home will {name} be?", name=throw.name),
            sum=f"{self.target - throw.had} − {LEFT_OUT} = {BOX}",
            view=[pieces.dice(throw.dice), *core.view],
            kind="number",
            answer=self.target - core.answer,
            also_right=(),
        )

    def _steps(self) -> list[TrackStep]:
        """Of the last action, if it was a throw."""
        start, dice = self.last["had"], self.last["dice"]
        if start is None:
            return []
        hands = advance(start, self.target, tuple(dice), self.options["reuse"])
        return [_step(position, hand, dice) for position, hand in enumerate(hands, start + 1)]

    def _why_it_stopped(self, dice: list[int]) -> Text:
        if any(sum(dice[die] for die in hand) == self.needs for hand in HANDS):
            return msg("can't make {number} with the dice that are left", number=self.needs)
        return msg("can't make {number}", number=self.needs)

    def chances(self) -> list[float]:
        """A shared win is split evenly, so that they add up to 1."""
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

    def view(self) -> list[Piece]:
        needs = None
        if not self.over:
            ways = ways_to_make(self.needs)
            needs = TrackNeeds(number=self.needs, ways=ways, of=216, chance=ways / 216)
        numbers = list(TRACK[: self.target])
        return [TrackPiece(kind="track", numbers=numbers, positions=self.scores, steps=self._steps(), needs=needs)]


def _facts(steps: list[list[int]]) -> list[str]:
    return written_facts([fact for dice in steps for fact in addition_facts(dice)])


def _step(position: int, hand: Hand, dice: list[int]) -> TrackStep:
    number = PRINTED[position]
    used = sorted(dice[die] for die in hand)
    reason = maths(f"{number} = {plus(used)}") if used[1:] else msg("{number} on a die", number=number)
    return TrackStep(position=position, number=number, dice=list(hand), reason=reason)
