from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from companion.games import actions, pieces
from companion.games.about import ANY_AGE, About
from companion.games.actions import Action, roll
from companion.games.game import Game
from companion.games.moves import HOLD, Move
from companion.games.options import Number, target
from companion.games.phrases import added, alike, dice_count, plus, throw_dice
from companion.games.pieces import FarkleOdds, Piece, ScoringGroup, ScoringPiece, TappedDie
from companion.games.questions import BOX, Fact, Question, Skill, Throw
from companion.games.sums import addition_facts, further, left_side, up_to
from companion.messages import Illegal, Text, joined, listed, msg

ALL_DICE = 6
SINGLES = {1: 100, 5: 50}
OF_A_KIND = {4: 1000, 5: 2000, 6: 3000}
# The combinations that take all six dice, by how many there are of each face.
PATTERNS = {
    (1, 1, 1, 1, 1, 1): (msg("1 to 6"), 1500),
    (2, 2, 2): (msg("Three pairs"), 1500),
    (2, 4): (msg("Four and a pair"), 1500),
    (3, 3): (msg("Two triples"), 2500),
}
SMALL_SCORES = msg("A 1 scores 100 and a 5 scores 50. Three alike score 100 times the number, but three 1s score 1000.")
LARGE_SCORES = msg(
    "Four alike score 1000, five 2000, six 3000. Two triples: 2500. Three pairs, 1 to 6, or four and a pair: 1500."
)
SENSIBLE_HOLD = {1: 300, 2: 300, 3: 400, 4: 1000, 5: 2000, 6: 5000}  # by the dice that are left to throw

Dice = tuple[int, ...]  # sorted


class Group(NamedTuple):
    label: Text
    dice: Dice
    points: int


def points(groups: Iterable[Group]) -> int:
    return sum(group.points for group in groups)


def scoring_groups(dice: Iterable[int]) -> tuple[Group, ...]:
    """The split that scores most. Dice that score nothing are left out."""
    return _best_split(tuple(sorted(dice)))


def scoring_dice(dice: Iterable[int]) -> list[int]:
    return sorted(die for group in scoring_groups(dice) for die in group.dice)


@cache
def legal_sets(dice: Dice) -> list[Dice]:
    """Every choice in which each die scores: the most dice first, then the most points."""
    subsets = {subset for size in range(1, len(dice) + 1) for subset in combinations(dice, size)}
    legal = [subset for subset in sorted(subsets) if len(scoring_dice(subset)) == len(subset)]
    return sorted(legal, key=lambda subset: (-len(subset), -points(scoring_groups(subset))))


@cache
def farkles(size: int) -> int:
    """How many of the throws of this many dice score nothing."""
    return sum(not scoring_groups(dice) for dice in product((2, 3, 4, 6), repeat=size))  # a 1 or a 5 always scores


@cache
def _best_split(dice: Dice) -> tuple[Group, ...]:
    counts = Counter(dice)
    splits = [tuple(group for face, count in counts.items() for group in _best_of_one_face(face, count))]
    if pattern := PATTERNS.get(tuple(sorted(counts.values()))):
        splits.append((Group(pattern[0], dice, pattern[1]),))
    return tuple(sorted(max(splits, key=points), key=lambda group: -group.points))


def _best_of_one_face(face: int, count: int) -> list[Group]:
    def split(size: int) -> list[Group]:
        worth = OF_A_KIND.get(size, 1000 if face == 1 else 100 * face)
        singles = count - size if face in SINGLES else 0
        sizes = ((size, worth), (singles, singles * SINGLES.get(face, 0)))
        return [Group(alike(dice, face), (face,) * dice, scored) for dice, scored in sizes if dice]

    return max((split(size) for size in (*range(count, 2, -1), 0)), key=points)


def _without(dice: Iterable[int], taken: Iterable[int]) -> list[int]:
    return sorted((Counter(dice) - Counter(taken)).elements())


@dataclass
class Farkle(Game):
    about = About(
        id="farkle",
        order=15,
        name=msg("Farkle"),
        aliases=("Zilch", "Ten Thousand"),
        dice=msg("6 dice"),
        skill=msg("Adding fifties and hundreds, and weighing a risk"),
        skills=(Skill.ADDITION, Skill.PLACE_VALUE, Skill.PROBABILITY),
        ages=(8, ANY_AGE),
        summary=msg("Set scoring dice aside and throw the rest, but hold before nothing scores."),
        options=(
            target(10_000),
            Number(
                "entry",
                msg("First hold"),
                msg("The least that a player with no points may hold."),
                500,
                least=0,
                most=5000,
            ),
        ),
        short={"target": 2000, "entry": 0},
    )

    moves = (HOLD, Move(name="set_aside", takes=actions.Dice, key="K"))

    earlier: list[int] = field(default_factory=list)  # set aside before the last throw, since all six were thrown
    carried: int = 0  # the turn's points from before the last throw
    thrown: list[int] = field(default_factory=list)  # the last throw, sorted, while the turn goes on
    chosen: list[int] = field(default_factory=list)  # those of it that are set aside

    def how_to_play(self) -> list[Text]:
        entry = self.options["entry"]
        return [
            joined([throw_dice(ALL_DICE), SMALL_SCORES]),
            joined(
                [
                    msg("Set one or more scoring dice aside. Throw the rest, or hold to bank your points."),
                    msg("Your first hold needs {entry}.", entry=entry) if entry else "",
                ]
            ),
            msg("If nothing in a throw scores, it is a farkle: you lose the turn's points."),
            msg(
                "When someone has banked {target}, the others get one last turn. The highest score wins.",
                target=self.target,
            ),
        ]

    def rulings(self) -> list[Text]:
        return [
            LARGE_SCORES,
            msg("Each throw is scored by itself, and its dice are split in the way that scores most."),
            msg("Holding counts every scoring die of your last throw, even one that you had not set aside."),
            msg("Set all six aside, and you may throw them all."),
        ]

    def camera_rulings(self) -> list[Text]:
        return [msg("Under the camera, just throw the dice that you did not keep. Six fresh dice mean that you held.")]

    def example(self) -> list[Action]:
        turn = [roll(2, 3, 4, 4, 4, 6), roll(1, 2, 6)]
        return [*turn, Action("hold"), roll(2, 3, 4, 4, 6, 6)] if self.options["entry"] <= 500 else [*turn, roll(3, 4)]

    @property
    def total(self) -> int:
        """The turn's points, with the dice that are now set aside."""
        return self.carried + points(scoring_groups(self.chosen))

    @property
    def to_bank(self) -> int:
        return self.carried + points(scoring_groups(self.thrown))

    @property
    def may_hold(self) -> bool:
        return bool(self.thrown) and (self.scores[self.turn] > 0 or self.to_bank >= self.options["entry"])

    def dice_to_throw(self) -> int:
        return len(self.thrown) - len(self.chosen) or ALL_DICE

    def kept(self) -> list[int]:
        return self.earlier + self.chosen if self.dice_to_throw() < ALL_DICE else []

    def instruction(self) -> Text:
        if not self.thrown:
            return super().instruction()
        dice = dice_count(self.dice)
        if self.may_hold:
            return msg("Throw {dice}, or hold to bank {points}", dice=dice, points=self.to_bank)
        return msg("Throw {dice}: you need {entry} to hold", dice=dice, entry=self.options["entry"])

    def starting_number(self) -> int:
        return self.total

    def roll(self, dice: list[int]) -> None:
        self.earlier, self.carried = self.kept(), self.total
        if not scoring_groups(dice):
            if lost := self.carried:
                self.celebrate("wipe", self.turn, msg("Farkle! {name} loses {points}", name=self.name, points=lost))
                self.tell(msg("Farkle"), msg("Nothing scores, so the {points} is lost", points=lost))
            else:
                self.celebrate("wipe", self.turn, msg("Farkle!"))
                self.tell(msg("Farkle"), msg("Nothing scores"))
            return self.end_turn()
        self.thrown, self.chosen = sorted(dice), scoring_dice(dice)
        if self.dice == ALL_DICE:
            self.celebrate("advance", self.turn, msg("All six score!"))
        self.tell(msg("This turn has {points}", points=self.total), *self._working())

    def ask(self, throw: Throw) -> Question | None:
        if not (groups := scoring_groups(throw.dice)):
            return None
        scores = [group.points for group in groups]
        rest = _without(throw.dice, scoring_dice(throw.dice))
        rule = LARGE_SCORES if any(len(group.dice) > 3 for group in groups) else SMALL_SCORES
        return Question(
            text=msg("What is the most that these dice score?"),
            sum=f"{plus(scores)} = {BOX}" if scores[1:] else "",
            view=[pieces.groups(*((group.label, group.dice, "good") for group in groups), ("", rest, "spare"))],
            answer=sum(scores),
            skill=Skill.ADDITION if scores[1:] else Skill.MATCHING,
            hint=msg("Add the hundreds first, and then any fifties.") if scores[1:] else rule,
            hint_view=[pieces.hops(scores[0], scores[1:])] if scores[1:] else [],
            facts=addition_facts(scores),
            step=50,
        )

    def stretch(self, throw: Throw, core: Question) -> Question:
        if not throw.had:
            return up_to(core, 1000)
        total = Fact(f"{throw.had} + {core.answer}", throw.had + core.answer)
        text = msg("This turn had {points}. What has it now?", points=throw.had)
        return further(core, text, f"{throw.had} + {left_side(core)} = {BOX}", total)

    def set_aside(self, dice: list[int]) -> None:
        if not self.thrown:
            raise Illegal(msg("Throw the dice before setting any aside."))
        if _without(dice, self.thrown):
            raise Illegal(msg("The last throw was {dice}. Only those dice can be set aside.", dice=listed(self.thrown)))
        if spare := _without(dice, scoring_dice(dice)):
            raise Illegal(msg("Each die that is set aside must score, and {dice} would not.", dice=listed(spare)))
        self.chosen = sorted(dice)
        self.tell(msg("{name} sets {dice} aside", name=self.name, dice=listed(self.chosen)), *self._working())

    def hold(self, _: bool) -> None:
        if not self.thrown:
            raise Illegal(msg("Throw at least once before holding."))
        if not self.may_hold:
            entry = self.options["entry"]
            raise Illegal(
                msg(
                    "{name} needs {entry} for a first hold, and has {points}.",
                    name=self.name,
                    entry=entry,
                    points=self.to_bank,
                )
            )
        self.tell(msg("Bank {points}", points=self.to_bank), added([self.scores[self.turn], self.to_bank]))
        self.scores[self.turn] += self.to_bank
        if self.scores[self.turn] >= self.options["target"] and not self.last_round:
            self.starter, self.last_round = self.turn, True  # so that the round ends when each other has had a turn
        self.end_turn()

    def choices(self) -> list[Action]:
        """Holding, and the next size of choice, so that one key goes round them all."""
        sets = list(self._best_sets().values())
        fewer = [dice for dice in sets if len(dice) < len(self.chosen)] or [d for d in sets if list(d) != self.chosen]
        return [Action("hold")] * self.may_hold + [Action("set_aside", list(dice)) for dice in fewer[:1]]

    def label(self, choice: Action) -> Text:
        if choice.kind == "hold":
            return msg("Hold {points}", points=self.to_bank)
        return msg("Keep {dice}", dice=dice_count(len(choice.value)))

    def other_counts(self) -> list[int]:
        counts = {len(self.thrown) - size for size in self._best_sets()}
        if self.may_hold and not self.after(Action("hold")).over:
            counts.add(ALL_DICE)
        return sorted(counts - {0, self.dice})

    def implied_choices(self, dice: list[int], stayed: Sequence[int], adjusted: Action | None) -> list[Action]:
        if len(dice) == self.dice or not self.thrown:
            return []
        if len(dice) == ALL_DICE:
            return [Action("hold")]
        best = self._best_sets().get(len(self.thrown) - len(dice))
        return [Action("set_aside", list(best))] if best else []

    def sensible_choice(self, player: int) -> Action | None:
        if not self.may_hold:
            return None
        banked = self.scores[self.turn] + self.to_bank
        if self.last_round:
            return Action("hold") if banked > max(self.scores) else None
        return Action("hold") if self.to_bank >= SENSIBLE_HOLD[self.dice] or banked >= self.options["target"] else None

    def clear_turn(self) -> None:
        self.earlier, self.carried, self.thrown, self.chosen = [], 0, [], []

    def view(self) -> list[Piece]:
        if self.over:
            return super().view()
        ways, of = farkles(self.dice), 6**self.dice
        scoring = ScoringPiece(
            kind="scoring",
            earlier=self.earlier,
            carried=self.carried,
            groups=[
                ScoringGroup(
                    label=group.label, points=group.points, dice=[self._tapped(die, True) for die in group.dice]
                )
                for group in scoring_groups(self.chosen)
            ],
            rest=[self._tapped(die, False) for die in _without(self.thrown, self.chosen)],
            total=self.total,
            to_bank=self.to_bank if self.may_hold else None,
            entry=None if self.scores[self.turn] else self.options["entry"],
            farkle=FarkleOdds(dice=self.dice, ways=ways, of=of, chance=ways / of),
        )
        return [scoring, *super().view()]

    def _best_sets(self) -> dict[int, Dice]:
        """The choice that scores most, for each number of dice that can be set aside. The most dice come first."""
        best: dict[int, Dice] = {}
        for dice in legal_sets(tuple(self.thrown)):
            best.setdefault(len(dice), dice)
        return best

    def _tapped(self, die: int, is_set_aside: bool) -> TappedDie:
        """A die with the action that a tap on it makes: the nearest legal choice with one such die fewer, or more."""
        sets = legal_sets(tuple(self.thrown))
        if is_set_aside:
            nearest = [dice for dice in sets if not _without(dice, _without(self.chosen, [die]))]
            nearest += [dice for dice in sets if dice.count(die) < self.chosen.count(die)]
        else:
            nearest = [dice for dice in reversed(sets) if not _without([*self.chosen, die], dice)]
        return {"value": die, "action": {"set_aside": list(nearest[0])} if nearest else None}

    def _working(self) -> list[Text]:
        groups = scoring_groups(self.chosen)
        parts = [self.carried] * bool(self.carried) + [group.points for group in groups]
        scored = [msg("{dice} for {points}", dice=group.label, points=group.points) for group in groups]
        return [*scored, *([added(parts)] if parts[1:] else [])]
