"""A die as read from one picture."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Die:
    value: int
    confidence: float
    sure: bool
    x: float  # the centre of the top face, in pixels
    y: float
    edge: float  # the length of an edge seen square on, in pixels
    lean: tuple[float, float] = (0.0, 0.0)  # the top face's normal in the picture: its length is the sine of the tilt

    @property
    def box(self) -> tuple[int, int, int, int]:
        reach = 0.65 * self.edge
        return round(self.x - reach), round(self.y - reach), round(self.x + reach), round(self.y + reach)
