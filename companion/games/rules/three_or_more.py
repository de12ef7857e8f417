from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from companion.games import pieces
from companion.games.about import About
from companion.games.actions import Action, face, roll
from companion.games.errors import Illegal
from companion.games.game import Game
from companion.games.moves import Move
from companion.games.options import rounds
from companion.games.questions import Question, Skill, spotting
from companion.games.words import NUMBER_WORDS, listed

POINTS = {3: 3, 4: 6, 5: 12}


@dataclass
class ThreeOrMore(Game):
    about = About(
        id="three-or-more",
        order=12,
        name="Three or More",
        dice="5 dice",
        skill="Matching, and keeping a total",
        skills=(Skill.MATCHING,),
        ages=(4, 8),
        summary="Throw three or more of a kind. A pair earns a second try.",
        options=(rounds(10),),
        short={"rounds": 3},
    )

    moves = (Move(name="keep", parse=face, key="K"),)

    pairs: list[int] = field(default_factory=list)  # in the first throw; the one that is kept comes first
    scored: list[int] = field(default_factory=list)  # all five dice of the turn that has just ended

    def how_to_play(self) -> list[str]:
        return [
            "Throw five dice.",
            "Three of a kind scores 3, four scores 6, and five scores 12.",
            "With only a pair, keep it and throw the other three once more.",
            self.how_to_win(),
        ]

    def rulings(self) -> list[str]:
        return ["Three of another number on the second throw counts.", "Of two pairs, you may keep either."]

    def camera_rulings(self) -> list[str]:
        return ["The higher pair is kept, unless you choose the other or leave only that one lying."]

    def example(self) -> list[Action]:
        return [roll(4, 4, 1, 2, 6), roll(4, 4, 1)]

    def dice_to_throw(self) -> int:
        return 3 if self.pairs else 5

    def kept(self) -> list[int]:
        return self.pairs[:1] * 2

    def instruction(self) -> str:
        if not self.pairs:
            return super().instruction()
        other = f" (or the {self.pairs[1]}s)" if self.pairs[1:] else ""
        return f"Keep the two {self.pairs[0]}s{other}, throw the other three"

    def roll(self, dice: list[int]) -> None:
        five = self.kept() + dice
        counts = Counter(five)
        [(commonest, alike)] = counts.most_common(1)
        question = self._question(sorted(five), alike)
        if alike == 2 and not self.pairs:
            self.pairs = sorted((die for die in counts if counts[die] == 2), reverse=True)
            found = listed(f"two {pair}s" for pair in self.pairs).capitalize()
            return self.tell("A second try", found, question=question)
        self.scored = five
        if alike >= 4:
            self.celebrate("advance", self.turn, f"{NUMBER_WORDS[alike].capitalize()} of a kind!")
        working = f"{NUMBER_WORDS[alike].capitalize()} {commonest}s" if alike >= 3 else "No three alike"
        self.score(POINTS.get(alike, 0), working, question=question)

    def _question(self, five: list[int], alike: int) -> Question:
        """A first throw may earn a second try instead of a score, so it asks for the match."""
        if self.pairs:
            hint = "Count the dice that match. Three score 3, four score 6 and five score 12."
            return spotting(f"With the two {self.pairs[0]}s, what does this score?", POINTS.get(alike, 0), hint, five)
        text = "How many dice are in the biggest group of the same number?"
        question = spotting(text, alike, "Here they are in order. Which number comes most often? Count those.", five)
        return replace(question, also_right=[0]) if alike == 1 else question

    def choices(self) -> list[Action]:
        return [Action("keep", pair) for pair in self.pairs[1:]]

    def label(self, choice: Action) -> str:
        return f"Keep the {choice.value}s instead"

    def implied_choices(self, dice: list[int], stayed: Sequence[int], adjusted: Action | None) -> list[Action]:
        """Leaving only the other pair on the surface keeps that pair."""
        if Counter(stayed) >= Counter(self.kept()):
            return []
        return [choice for choice in self.choices() if stayed.count(choice.value) >= 2]

    def keep(self, value: int) -> None:
        if value not in self.pairs:
            raise Illegal(f"There is no pair of {value}s to keep.")
        self.pairs.sort(key=lambda pair: pair != value)
        self.tell(f"Keep the two {value}s")

    def clear_turn(self) -> None:
        self.pairs = []

    def wide_gap(self) -> int:
        return 7

    def view(self) -> list[pieces.Piece]:
        five = self.scored if self.last["dice"] and not self.pairs else []
        alike = [die for die in five if five.count(die) >= 3]
        groups = pieces.groups(
            ("Kept", self.kept(), "kept"),
            ("The other pair", self.pairs[1:] * 2, "spare"),
            (f"{POINTS.get(len(alike))} points", alike, "good"),
            ("No score", sorted(die for die in five if die not in alike), "spare"),
        )
        return [groups, pieces.fact("3, 4 or 5 alike", "3, 6 or 12"), *super().view()]
