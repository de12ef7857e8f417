"""What the tracker tells the collector. Times are seconds on the camera's clock."""

import math
from dataclasses import dataclass
from enum import Enum

from companion.messages import Words


class How(Enum):
    """How a die came to rest where it is."""

    # A die that is new to the surface:
    ROLLED = "rolled in"
    UNCOVERED = "was uncovered by a hand or cup"
    APPEARED = "appeared between two frames"
    SLID_IN = "slid in without tumbling"
    SET_DOWN = "was set down by fingers"
    FOUND = "was already lying there"
    # A die that lay there before, and keeps its number:
    RETURNED = "is back in view, unchanged"
    SLID = "was slid"
    PUT_BACK = "was picked up, and has turned up with the same value"
    TURNED = "was turned over by hand"
    KNOCKED = "was knocked over"


@dataclass(frozen=True)
class Place:
    """Where a die's top face is in the picture."""

    x: float = 0.0  # a share of the width
    y: float = 0.0  # a share of the height
    size: float = 0.0  # its edge, as a share of the width


@dataclass(frozen=True)
class RestingDie:
    number: int
    value: int
    sure: bool = True
    x: float = 0.0  # pixels
    y: float = 0.0
    edge: float = 1.0
    faint: bool = False  # it may be no die at all
    place: Place = Place()

    def edges_from(self, other: "RestingDie") -> float:
        return math.hypot(self.x - other.x, self.y - other.y) / self.edge


@dataclass(frozen=True)
class Settled:
    die: RestingDie
    how: How
    started: float  # when it left the hand, or came into sight
    stopped: float
    covered_s: float = 0.0  # how long a hand or cup had hidden its place
    rattled: bool = False  # whether that cover was shaken to and fro
    struck: int | None = None  # a die that it ran into, and may have been confused with
    tossed: bool = False  # a die that lay there has tumbled to a new place, clear of any hand


@dataclass(frozen=True)
class Reread:
    """A resting die's value, or how sure it is, has changed on a longer look."""

    die: RestingDie


@dataclass(frozen=True)
class Hidden:
    """A die is no longer seen where it lay. It may be covered, in a hand or on the move."""

    number: int
    by_hand: bool = True


@dataclass(frozen=True)
class Left:
    number: int


@dataclass(frozen=True)
class Guessed:
    """Things of a die's size that came with the latest dice, and that the reader dismissed. The likeliest is first."""

    dice: tuple[RestingDie, ...]


@dataclass(frozen=True)
class RolledOut:
    """A die rolled out of the picture or the throwing area."""


@dataclass(frozen=True)
class NothingRead:
    """Something rolled, and no die was found afterwards."""


@dataclass(frozen=True)
class Restarted:
    """The tracker has forgotten every die, and the clock may have jumped."""


@dataclass(frozen=True)
class Stopped:
    """No frames are watched for the table until the next `Restarted`."""

    reason: Words = ""  # for the board, if the camera is being used for something else, and its dice with it


Event = Settled | Reread | Hidden | Left | Guessed | RolledOut | NothingRead | Restarted | Stopped


@dataclass(frozen=True)
class Observation:
    """One frame."""

    time: float
    events: tuple[Event, ...] = ()
    moving: bool = False  # a die is rolling or spinning
    held: bool = False  # a die is in a hand, or a hand is at one that has yet to settle
    unsettled: bool = False  # something else may yet turn out to be a die


def describe(event: Event) -> str:
    match event:
        case Settled(die, how):
            cover = f", after {event.covered_s:.1f} s under {'a rattled ' * event.rattled}cover" * (event.covered_s > 0)
            struck = f", and struck die {event.struck}" * (event.struck is not None)
            tossed = ", tumbling" * event.tossed
            return f"die {die.number} {how.value}{tossed}{cover}{struck}: {_face(die)} at ({die.x:.0f}, {die.y:.0f})"
        case Reread(die):
            return f"die {die.number} now reads {_face(die)}"
        case Hidden(number, by_hand):
            return f"die {number} is out of sight, with {'a' if by_hand else 'no'} hand at it"
        case Left(number):
            return f"die {number} has left"
        case Guessed(dice):
            return "also arrived, perhaps: " + ", ".join(f"{d.value} at ({d.x:.0f}, {d.y:.0f})" for d in dice)
        case RolledOut():
            return "a die rolled out of view"
        case NothingRead():
            return "something rolled, but no die was found"
        case Restarted():
            return "watching starts afresh"
        case Stopped():
            return "watching stops"


def _face(die: RestingDie) -> str:
    return f"{die.value} (unsure)" if not die.sure else f"{die.value} (faint)" if die.faint else str(die.value)
