from dataclasses import dataclass, field, replace
from functools import cache

from companion.games import pieces
from companion.games.about import About
from companion.games.actions import Action, roll
from companion.games.game import Game
from companion.games.moves import Move
from companion.games.options import Number
from companion.games.phrases import added, plus
from companion.games.pieces import CellsPiece, GridCell, NumberedCell, Piece
from companion.games.questions import BOX, Question, Skill, Throw
from companion.games.sums import addition_facts, multiplying
from companion.messages import Illegal, Text, Words, maths, msg, plural

SIZE = 6
# The sum that each cell stands for, in reading order. There is a cell for each of the 36 throws.
SUMS = [(x + y) % SIZE + (x + 2 * y) % SIZE + 2 for y in range(SIZE) for x in range(SIZE)]


@cache
def lines(length: int) -> list[tuple[int, ...]]:
    """Every straight line of that many cells: across, down and slanting."""
    last = length - 1
    return [
        tuple((y + dy * step) * SIZE + x + dx * step for step in range(length))
        for y in range(SIZE)
        for x in range(SIZE)
        for dx, dy in ((1, 0), (0, 1), (1, 1), (-1, 1))
        if 0 <= x + dx * last < SIZE and y + dy * last < SIZE
    ]


def _claim(cell: int) -> Action:
    return Action("claim", {"x": cell % SIZE, "y": cell // SIZE})


@dataclass
class FourInARow(Game):
    about = About(
        id="four-in-a-row",
        order=19,
        name=msg("Four in a Row"),
        aliases=("4 in a Row",),
        dice=msg("2 dice"),
        skill=msg("Times tables up to 12 × 12"),
        skills=(Skill.TIMES_TABLES, Skill.MULTIPLICATION),
        ages=(7, 12),
        summary=msg("Multiply your throw, find the answer on the grid, and claim a line before the others do."),
        options=(
            Number("table", msg("Times table"), msg("What each throw is multiplied by."), 7, least=2, most=12),
            Number("line", msg("In a row"), msg("How many squares in a line win."), 4, least=3, most=4),
        ),
        short={"line": 3},
        min_players=2,
        max_players=4,
        unit=lambda score: plural("square", "squares", score),
    )

    moves = (
        Move(
            name="claim",
            takes=GridCell,
            told=lambda name: msg("{name} claims a square", name=name),
            ends_turn=True,
            seconds=8,
        ),
    )

    owners: list[int | None] = field(default_factory=lambda: [None] * len(SUMS))
    thrown: int | None = None  # the sum, until its cell is claimed
    passes: int = 0
    line: list[int] = field(default_factory=list)  # the cells that have won

    def how_to_play(self) -> list[Text]:
        return [
            msg("Throw 2 dice and add them. Multiply the sum by {table}.", table=self.options["table"]),
            msg("Claim a free square that shows your answer."),
            msg("If there is none, your turn passes."),
            msg(
                "The first with {count} squares in a straight line wins: across, down or slanting.",
                count=self.options["line"],
            ),
        ]

    def rulings(self) -> list[Text]:
        return [msg("If the grid fills, or nobody has claimed a square for two turns each, the most squares win.")]

    def camera_rulings(self) -> list[Text]:
        return [msg("If the next player throws before you choose, you get the first free square with your answer.")]

    def example(self) -> list[Action]:
        return [roll(3, 5), _claim(3), roll(1, 1), _claim(0), roll(1, 1)]

    def dice_to_throw(self) -> int:
        return 0 if self.thrown else 2

    def instruction(self) -> Text:
        if self.thrown:
            return msg("Tap a square that shows {sum}", sum=self._times(self.thrown))
        return msg("Throw 2 dice, and multiply by {table}", table=self.options["table"])

    def roll(self, dice: list[int]) -> None:
        total = sum(dice)
        if self._free(total):
            self.thrown = total  # finding the cell is the sum, so nothing gives the product yet
            return self.tell(msg("Find {sum}", sum=self._times(total)), added(dice))
        self.passes += 1
        self.tell(msg("No {number} is free", number=self._product(total)), added(dice), self._worked(total))
        self.end_turn()

    def claim(self, at: GridCell) -> None:
        if not self.thrown:
            raise Illegal(msg("Throw the dice before claiming a square."))
        if max(at["x"], at["y"]) >= SIZE:
            raise Illegal(msg("That square is not on the grid."))
        cell = at["y"] * SIZE + at["x"]
        if SUMS[cell] != self.thrown:
            raise Illegal(
                msg("{number} is not {sum}. Try again.", number=self._product(SUMS[cell]), sum=self._times(self.thrown))
            )
        if self.owners[cell] is not None:
            raise Illegal(msg("That square is taken. Find another with the same number."))
        self.owners[cell], self.passes = self.turn, 0
        self.scores[self.turn] += 1
        made = (line for line in lines(self.options["line"]) if all(self.owners[each] == self.turn for each in line))
        self.line = sorted({each for line in made for each in line})
        self.tell(msg("Got {number}", number=self._product(self.thrown)), self._worked(self.thrown))
        self.end_turn()

    def ask(self, throw: Throw) -> Question:
        total, table = sum(throw.dice), self.options["table"]
        product = multiplying(msg("Find {sum} on the grid.", sum=self._times(total)), total, table)
        return replace(
            product,
            view=[pieces.dice(throw.dice)],
            kind="cell",
            skill=Skill.TIMES_TABLES,
            hint=msg("Count in steps of {table}, {count} times.", table=table, count=total),
            hint_view=[pieces.hops(0, [table] * total)],
            slips=[self._product(near) for off in (1, -1, 2, -2) if (near := total + off) in SUMS],
            step=table,
        )

    def stretch(self, throw: Throw, core: Question) -> Question:
        return replace(
            core,
            text=msg("Which number is missing? Find it on the grid."),
            sum=f"{BOX} ÷ {self.options['table']} = {plus(throw.dice)}",
            facts=[*addition_facts(throw.dice), *core.facts],
        )

    def choices(self) -> list[Action]:
        return [_claim(cell) for cell in self._free(self.thrown)]

    def pending_choice(self) -> Action | None:
        return next(iter(self.choices()), None)

    def sensible_choice(self, player: int) -> Action | None:
        """Wins if it can, or else blocks a win, or else builds on the most promising lines."""
        length = self.options["line"]

        def worth(cell: int) -> int:
            total = 0
            for line in lines(length):
                held = [owner for each in line if (owner := self.owners[each]) is not None]
                if cell in line and len(set(held)) <= 1:
                    total += 20 ** (2 * len(held) + (player in held))
            return total

        return _claim(max(cells, key=worth)) if (cells := self._free(self.thrown)) else None

    def clear_turn(self) -> None:
        self.thrown = None

    def is_decided(self) -> bool:
        return bool(self.line or self.why_it_ended()) or super().is_decided()

    def why_it_ended(self) -> Words:
        if self.line:
            return ""
        if None not in self.owners:
            return msg("The grid is full.")
        return msg("Nobody has claimed a square for two turns each.") if self.passes >= 2 * len(self.playing) else ""

    def merit(self, player: int) -> int:
        has_line = self.line and self.owners[self.line[0]] == player
        return self.scores[player] + (len(SUMS) if has_line else 0)

    def wide_gap(self) -> int:
        return 5

    def view(self) -> list[Piece]:
        cells = [
            NumberedCell(
                x=cell % SIZE, y=cell // SIZE, number=self._product(total), player=owner, in_line=cell in self.line
            )
            for cell, (total, owner) in enumerate(zip(SUMS, self.owners, strict=True))
        ]
        to_find = (self.thrown, self.options["table"]) if self.thrown else None
        return [CellsPiece(kind="cells", size=SIZE, cells=cells, to_find=to_find)]

    def _free(self, total: int | None) -> list[int]:
        return [cell for cell, owner in enumerate(self.owners) if owner is None and SUMS[cell] == total]

    def _product(self, total: int) -> int:
        return total * self.options["table"]

    def _times(self, total: int) -> Text:
        return maths(f"{total} × {self.options['table']}")

    def _worked(self, total: int) -> Text:
        return maths(f"{total} × {self.options['table']} = {self._product(total)}")
