from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from companion.games import pieces
from companion.games.about import About
from companion.games.actions import Action, Face, roll
from companion.games.game import Game
from companion.games.moves import Move
from companion.games.options import rounds
from companion.games.phrases import alike, points, throw_dice
from companion.games.pieces import GroupsPiece, Piece
from companion.games.questions import Question, Skill, Throw
from companion.games.sums import new_total, up_to
from companion.messages import Illegal, Text, msg

POINTS = {3: 3, 4: 6, 5: 12}
SCORING = msg("Three of a kind scores 3, four scores 6, and five scores 12.")


@dataclass
class ThreeOrMore(Game):
    about = About(
        id="three-or-more",
        order=12,
        name=msg("Three or More"),
        dice=msg("5 dice"),
        skill=msg("Matching, and keeping a total"),
        skills=(Skill.MATCHING, Skill.ADDITION),
        ages=(4, 8),
        summary=msg("Throw three or more of a kind. A pair earns a second try."),
        options=(rounds(10),),
        short={"rounds": 3},
    )

    moves = (Move(name="keep", takes=Face, key="K"),)

    pairs: list[int] = field(default_factory=list)  # in the first throw; the one that is kept comes first
    scored: list[int] = field(default_factory=list)  # all five dice of the turn that has just ended

    def how_to_play(self) -> list[Text]:
        return [
            throw_dice(5),
            SCORING,
            msg("With only a pair, keep it and throw the other three once more."),
            self.how_to_win(),
        ]

    def rulings(self) -> list[Text]:
        return [msg("Three of another number on the second throw counts."), msg("Of two pairs, you may keep either.")]

    def camera_rulings(self) -> list[Text]:
        return [msg("The higher pair is kept, unless you choose the other or leave only that one lying.")]

    def example(self) -> list[Action]:
        return [roll(4, 4, 1, 2, 6), roll(4, 4, 1)]

    def dice_to_throw(self) -> int:
        return 3 if self.pairs else 5

    def kept(self) -> list[int]:
        return self.pairs[:1] * 2

    def instruction(self) -> Text:
        match self.pairs:
            case [kept, other]:
                return msg("Keep the two {face}s (or the {other}s), throw the other three", face=kept, other=other)
            case [kept]:
                return msg("Keep the two {face}s, throw the other three", face=kept)
        return super().instruction()

    def roll(self, dice: list[int]) -> None:
        five = self.kept() + dice
        counts = Counter(five)
        [(commonest, most)] = counts.most_common(1)
        if most == 2 and not self.pairs:
            self.pairs = sorted((die for die in counts if counts[die] == 2), reverse=True)
            return self.tell(msg("A second try"), *(alike(2, pair) for pair in self.pairs))
        self.scored = five
        if most >= 4:
            self.celebrate("advance", self.turn, msg("Four of a kind!") if most == 4 else msg("Five of a kind!"))
        self.score(POINTS.get(most, 0), alike(most, commonest) if most >= 3 else msg("No three alike"))

    def ask(self, throw: Throw) -> Question | None:
        """A first throw may earn a second try instead of a score, so it asks for the match."""
        first = len(throw.dice) == 5
        five = throw.dice if first else self.scored
        most = max(Counter(five).values())
        if most < (2 if first else 3):
            return None
        return Question(
            text=msg("How many dice are in the biggest group of the same number?")
            if first
            else msg("What do these five dice score?"),
            view=[pieces.dice(five)],
            answer=most if first else POINTS[most],
            skill=Skill.MATCHING,
            hint=msg("Count the dice that match.") if first else SCORING,
            hint_view=[_by_face(five)],
            slips=() if first else list(POINTS.values()),
        )

    def stretch(self, throw: Throw, core: Question) -> Question:
        if self.pairs:
            text = msg("How many more dice must match to make five of a kind?")
            return replace(up_to(core, 5), text=text)
        scored = POINTS[max(Counter(self.scored).values())]
        return new_total(replace(core, answer=scored, hint=SCORING), throw)

    def choices(self) -> list[Action]:
        return [Action("keep", pair) for pair in self.pairs[1:]]

    def label(self, choice: Action) -> Text:
        return msg("Keep the {face}s instead", face=choice.value)

    def implied_choices(self, dice: list[int], stayed: Sequence[int], adjusted: Action | None) -> list[Action]:
        """Leaving only the other pair on the surface keeps that pair."""
        if Counter(stayed) >= Counter(self.kept()):
            return []
        return [choice for choice in self.choices() if stayed.count(choice.value) >= 2]

    def keep(self, value: int) -> None:
        if value not in self.pairs:
            raise Illegal(msg("There is no pair of {face}s to keep.", face=value))
        self.pairs.sort(key=lambda pair: pair != value)
        self.tell(msg("Keep the two {face}s", face=value))

    def clear_turn(self) -> None:
        self.pairs = []

    def wide_gap(self) -> int:
        return 7

    def view(self) -> list[Piece]:
        five = self.scored if self.last["dice"] and not self.pairs else []
        matching = [die for die in five if five.count(die) >= 3]
        groups = pieces.groups(
            (msg("Kept"), self.kept(), "kept"),
            (msg("The other pair"), self.pairs[1:] * 2, "spare"),
            (points(POINTS.get(len(matching), 0)), matching, "good"),
            (msg("No score"), sorted(die for die in five if die not in matching), "spare"),
        )
        return [groups, pieces.fact(msg("3, 4 or 5 alike"), msg("3, 6 or 12")), *super().view()]


def _by_face(dice: list[int]) -> GroupsPiece:
    return pieces.groups(*(("", [face] * count, "kept") for face, count in Counter(dice).most_common()))
