"""The kinds of piece from which each game's look, and each question's picture, is built.

docs/api/games.md describes them.
"""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from companion.games.actions import Index, Sent
from companion.games.phrases import in_place, largest_number
from companion.messages import Text, Words, maths

Tone = Literal["kept", "good", "bad", "spare"]
# "from" cannot be the name of a field in a class. With `to` None, they went to the centre.
Moved = TypedDict("Moved", {"from": int, "to": int | None, "count": int})


class Odds(TypedDict):
    ways: int
    of: int
    chance: float


class FactPiece(TypedDict):
    kind: Literal["fact"]
    label: Text
    value: Words
    player: int | None


class BarsPiece(TypedDict):
    kind: Literal["bars"]
    values: list[int]
    goal: int | None
    most: int


class DiceGroup(TypedDict):
    label: Words
    dice: list[int]
    tone: Tone
    player: NotRequired[int]


class GroupsPiece(TypedDict):
    kind: Literal["groups"]
    groups: list[DiceGroup]
    key: NotRequired[bool]


class FramePiece(TypedDict):
    kind: Literal["frame"]
    size: int
    filled: int


class ArrayPiece(TypedDict):
    kind: Literal["array"]
    rows: int
    columns: int


class LinePiece(TypedDict):
    """A number line: hops from `start` to a number that is to be found, or else the gap from `start` to `end`."""

    kind: Literal["line"]
    start: int
    hops: list[int]
    end: int | None


class TokensPiece(TypedDict):
    """Numbers in a row: tiles, counters, or the spaces that lead to the flag."""

    kind: Literal["tokens"]
    labels: list[Words]
    flag: bool


class ColumnsPiece(TypedDict):
    """A place-value chart. The last `decimals` columns come after the `point`."""

    kind: Literal["columns"]
    headings: list[Text]
    digits: list[int | None]
    decimals: int
    point: Text


class DigitsPiece(TypedDict):
    kind: Literal["digits"]
    dice: list[int]
    order: list[int]
    number: int | None


class ContestThrow(TypedDict):
    player: int
    dice: list[int]
    value: int
    best: bool


class ContestPiece(TypedDict):
    kind: Literal["contest"]
    throws: list[ContestThrow]
    to_throw: list[int]
    settled: bool


class CountersPiece(TypedDict):
    kind: Literal["counters"]
    held: list[int]
    moved: list[Moved]


class TrackStep(TypedDict):
    position: int
    number: int
    dice: list[int]
    reason: Text


class TrackNeeds(Odds):
    number: int


class TrackPiece(TypedDict):
    kind: Literal["track"]
    numbers: list[int]
    positions: list[int]
    steps: list[TrackStep]
    needs: TrackNeeds | None


class Rectangle(TypedDict):
    x: Index
    y: Index
    width: Index
    height: Index


class PlacedRectangle(Rectangle):
    player: int


class GridPiece(TypedDict):
    kind: Literal["grid"]
    width: int
    height: int
    rectangles: list[PlacedRectangle]
    suggestion: Rectangle | None


class PotRisk(TypedDict):
    lose_total: float
    lose_bank: float
    mean_gain: float


class PotPiece(TypedDict):
    kind: Literal["pot"]
    total: int
    sums: list[int]
    bank: int
    risk: PotRisk


class Road(TypedDict):
    player: int
    place: Words
    distance: int
    left: int
    arrived: int | None


class RoadsPiece(TypedDict):
    kind: Literal["roads"]
    roads: list[Road]


class TappedDie(TypedDict):
    value: int
    action: Sent | None


class ScoringGroup(TypedDict):
    label: Text
    points: int
    dice: list[TappedDie]


class FarkleOdds(Odds):
    dice: int


class ScoringPiece(TypedDict):
    kind: Literal["scoring"]
    earlier: list[int]
    carried: int
    groups: list[ScoringGroup]
    rest: list[TappedDie]
    total: int
    to_bank: int | None
    entry: int | None
    farkle: FarkleOdds


class CircleFaces(TypedDict):
    left: int
    centre: int
    right: int


class CirclePiece(TypedDict):
    kind: Literal["circle"]
    held: list[int]
    centre: int
    moved: list[Moved]
    faces: CircleFaces


class SkunkRound(TypedDict):
    total: int
    sat: list[int | None]
    wiped: list[int]


class StandingPiece(TypedDict):
    kind: Literal["standing"]
    total: int
    letters: str
    sat: list[int | None]
    actions: list[Sent | None]
    risk: Odds
    rounds: list[SkunkRound]


class TilesPiece(TypedDict):
    kind: Literal["tiles"]
    tiles: int
    open: list[int]
    to_shut: int | None
    left_open: list[int]


class GridCell(TypedDict):
    x: Index
    y: Index


class NumberedCell(GridCell):
    number: int
    player: int | None
    in_line: bool


class CellsPiece(TypedDict):
    kind: Literal["cells"]
    size: int
    cells: list[NumberedCell]
    to_find: tuple[int, int] | None


class PlacesHand(TypedDict):
    digits: list[int | None] | None  # None when this viewer may not see them
    latest: int | None  # the place that holds the latest digit, which can still be moved
    has_put: bool


class PlacesPiece(TypedDict):
    kind: Literal["places"]
    columns: ColumnsPiece
    goal: Literal["largest", "smallest"]
    thrown: list[int]
    hands: list[PlacesHand]
    settled: bool
    best: list[int]


Piece = (
    FactPiece
    | BarsPiece
    | GroupsPiece
    | FramePiece
    | ArrayPiece
    | LinePiece
    | TokensPiece
    | ColumnsPiece
    | DigitsPiece
    | ContestPiece
    | CountersPiece
    | TrackPiece
    | GridPiece
    | PotPiece
    | RoadsPiece
    | ScoringPiece
    | CirclePiece
    | StandingPiece
    | TilesPiece
    | CellsPiece
    | PlacesPiece
)


def fact(label: Text, value: Text | int, player: int | None = None) -> FactPiece:
    return FactPiece(kind="fact", label=label, value=str(value) if isinstance(value, int) else value, player=player)


def bars(values: Sequence[int], goal: int | None) -> BarsPiece:
    return BarsPiece(kind="bars", values=list(values), goal=goal, most=max(goal or 1, *values))


def groups(*labelled: tuple[Words, Sequence[int], Tone]) -> GroupsPiece:
    shown = [DiceGroup(label=label, dice=list(dice), tone=tone) for label, dice, tone in labelled if dice]
    return GroupsPiece(kind="groups", groups=shown)


def dice(values: Sequence[int]) -> GroupsPiece:
    """One group of dice, in a tone that gives nothing away."""
    return groups(("", values, "kept"))


def frame(filled: int) -> FramePiece:
    return FramePiece(kind="frame", size=10, filled=filled)


def array(rows: int, columns: int) -> ArrayPiece:
    return ArrayPiece(kind="array", rows=rows, columns=columns)


def hops(start: int, lengths: Sequence[int]) -> LinePiece:
    return LinePiece(kind="line", start=start, hops=list(lengths), end=None)


def gap(start: int, end: int) -> LinePiece:
    return LinePiece(kind="line", start=start, hops=[], end=end)


def tokens(labels: Sequence[Text | int], flag: bool = False) -> TokensPiece:
    return TokensPiece(kind="tokens", labels=[str(n) if isinstance(n, int) else n for n in labels], flag=flag)


def columns(values: Sequence[int | None], decimals: int = 0) -> ColumnsPiece:
    highest = len(values) - decimals - 1
    headings = [maths(in_place(1, highest - place)) for place in range(len(values))]
    return ColumnsPiece(kind="columns", headings=headings, digits=list(values), decimals=decimals, point=maths("."))


def digits(dice: Sequence[int]) -> DigitsPiece:
    order = sorted(range(len(dice)), key=lambda die: -dice[die])
    return DigitsPiece(kind="digits", dice=list(dice), order=order, number=largest_number(dice) if dice else None)


def contest(
    entries: Sequence[tuple[int, Sequence[int], int]], best: Sequence[int], to_throw: Sequence[int]
) -> ContestPiece:
    """The throws of one round side by side, each given as its player, its dice and its value."""
    throws = [ContestThrow(player=p, dice=list(dice), value=value, best=p in best) for p, dice, value in entries]
    return ContestPiece(kind="contest", throws=throws, to_throw=list(to_throw), settled=not to_throw)


def moved(giver: int, taker: int | None, count: int) -> Moved:
    return {"from": giver, "to": taker, "count": count}
