from dataclasses import dataclass, field

from companion.games import pieces
from companion.games.about import About
from companion.games.actions import Action, roll
from companion.games.game import Game
from companion.games.moves import Move
from companion.games.options import Number
from companion.games.pieces import GridPiece, Piece, PlacedRectangle, Rectangle
from companion.games.questions import Question, Skill, Throw
from companion.games.sums import multiplying, new_total, up_to
from companion.messages import Illegal, Text, Words, checked, maths, msg, plural


@dataclass
class BlockOut(Game):
    about = About(
        id="block-out",
        order=3,
        name=msg("Block Out"),
        dice=msg("2 dice"),
        skill=msg("Multiplying, and area"),
        skills=(Skill.MULTIPLICATION, Skill.TIMES_TABLES),
        ages=(7, 11),
        summary=msg("Turn your dice into rectangles and claim more of the grid than anyone else."),
        options=(
            Number("width", msg("Width"), msg("Squares across the grid."), 20, least=6, most=40),
            Number("height", msg("Height"), msg("Squares down the grid."), 20, least=6, most=40),
        ),
        short={"width": 12, "height": 12},
        unit=lambda score: plural("square", "squares", score),
    )

    moves = (
        Move(
            name="place",
            takes=Rectangle,
            key="Enter",
            told=lambda name: msg("{name} places it", name=name),
            ends_turn=True,
            seconds=10,
        ),
    )

    rows: list[int] = field(default_factory=list)  # a bit for each taken cell
    rectangles: list[list[int]] = field(default_factory=list)  # player, x, y, width, height
    suggestion: Rectangle | None = None  # for the rectangle that waits to be placed
    passes: int = 0

    def how_to_play(self) -> list[Text]:
        return [
            msg("Throw 2 dice. They are the sides of your rectangle."),
            msg(
                "Put it on free squares of the {width} by {height} grid, either way round, and score its area.",
                **self.options,
            ),
            msg("If it fits nowhere, your turn passes."),
            msg("When no more will fit, the largest total area wins."),
        ]

    def rulings(self) -> list[Text]:
        return [
            msg("A rectangle may go anywhere that is free."),
            msg("The game ends when the grid is full, or when nobody has placed a rectangle for two turns each."),
        ]

    def camera_rulings(self) -> list[Text]:
        return [msg("The board suggests a place. Move or turn the rectangle if you like: the next throw accepts it.")]

    def example(self) -> list[Action]:
        return [roll(3, 5), Action("place", {"x": 0, "y": 0, "width": 5, "height": 3})]

    def set_up(self) -> None:
        self.rows = [0] * self.options["height"]

    def dice_to_throw(self) -> int:
        return 0 if self.suggestion else 2

    def instruction(self) -> Text:
        if self.suggestion:
            width, height = self.suggestion["width"], self.suggestion["height"]
            return msg("Place the {width} by {height} rectangle: you can move or turn it", width=width, height=height)
        return msg("Throw 2 dice for your rectangle")

    def roll(self, dice: list[int]) -> None:
        a, b = dice
        self.suggestion = self._first_fit(a, b)
        result = (
            plural("Place {count} square", "Place {count} squares", a * b)
            if self.suggestion
            else msg("It fits nowhere")
        )
        self.tell(result, maths(f"{a} × {b} = {a * b}"))
        if not self.suggestion:
            self.passes += 1
            self.end_turn()

    def ask(self, throw: Throw) -> Question:
        a, b = throw.dice
        return multiplying(msg("How many squares are in a {a} by {b} rectangle?", a=a, b=b), a, b)

    def stretch(self, throw: Throw, core: Question) -> Question:
        return new_total(core, throw) if self.suggestion else up_to(core, None)

    def pending_choice(self) -> Action | None:
        return Action("place", self.suggestion) if self.suggestion else None

    def choices(self) -> list[Action]:
        return [choice] if (choice := self.pending_choice()) else []

    def label(self, choice: Action) -> Text:
        return msg("Put it here")

    def adjusted_choice(self, value: object) -> Action:
        """The rectangle may pass over taken squares on its way, but not leave the grid."""
        x, y, width, height = self._checked(checked(value, Rectangle))
        x, y = min(x, self.options["width"] - width), min(y, self.options["height"] - height)
        return Action("place", {"x": x, "y": y, "width": width, "height": height})

    def place(self, place: Rectangle) -> None:
        x, y, width, height = self._checked(place)
        if x + width > self.options["width"] or y + height > self.options["height"]:
            raise Illegal(msg("The rectangle must lie inside the grid."))
        cells = (1 << width) - 1 << x
        if any(row & cells for row in self.rows[y : y + height]):
            raise Illegal(msg("The rectangle must lie on free squares."))
        self.rows[y : y + height] = [row | cells for row in self.rows[y : y + height]]
        self.rectangles.append([self.turn, x, y, width, height])
        self.passes = 0
        self.score(width * height, maths(f"{width} × {height} = {width * height}"))

    def _checked(self, place: Rectangle) -> tuple[int, int, int, int]:
        if not self.suggestion:
            raise Illegal(msg("Throw the dice before placing a rectangle."))
        a, b = self.suggestion["width"], self.suggestion["height"]
        if sorted((place["width"], place["height"])) != sorted((a, b)):
            raise Illegal(msg("The rectangle must be {a} by {b}, either way round.", a=a, b=b))
        return place["x"], place["y"], place["width"], place["height"]

    def _first_fit(self, a: int, b: int) -> Rectangle | None:
        """The highest free place, then the leftmost, which packs the grid and keeps the free squares together."""
        for y in range(len(self.rows)):
            fits = [(x, -w, h) for w, h in ((a, b), (b, a)) if (x := self._leftmost(y, w, h)) is not None]
            if fits:
                x, width, height = min(fits)
                return {"x": x, "y": y, "width": -width, "height": height}
        return None

    def _leftmost(self, y: int, width: int, height: int) -> int | None:
        if y + height > len(self.rows):
            return None
        free = (1 << self.options["width"]) - 1
        for row in self.rows[y : y + height]:
            free &= ~row
        for _ in range(width - 1):
            free &= free >> 1
        return (free & -free).bit_length() - 1 if free else None

    def clear_turn(self) -> None:
        self.suggestion = None

    def is_decided(self) -> bool:
        return not self._free_squares() or self.passes >= 2 * len(self.playing)

    def why_it_ended(self) -> Words:
        if not self.is_decided():
            return ""
        return msg("Nothing has fitted for two turns each.") if self._free_squares() else msg("The grid is full.")

    def _free_squares(self) -> int:
        return self.options["width"] * self.options["height"] - sum(self.scores)

    def wide_gap(self) -> int:
        return 30

    def view(self) -> list[Piece]:
        grid = GridPiece(
            kind="grid",
            width=self.options["width"],
            height=self.options["height"],
            rectangles=[PlacedRectangle(player=p, x=x, y=y, width=w, height=h) for p, x, y, w, h in self.rectangles],
            suggestion=self.suggestion,
        )
        return [grid, pieces.fact(msg("Free squares"), self._free_squares())]
