"""The demo table as a camera: a simulated player who throws whatever the game wants."""

from collections.abc import Callable

from companion.camera.demo.stage import Frames, Stage
from companion.camera.source import Frame

LOOK = 3.0  # seconds for which a throw lies there, so that people can follow the board


class DemoSource:
    def __init__(self, wanted: Callable[[], tuple[int, tuple[int, ...]]], seed: int | None = None) -> None:
        """`wanted` gives the number of dice to throw now and the values that are kept."""
        self.idle = False
        self._wanted, self._stage = wanted, Stage(seed)
        self._frames = self._play()

    def read(self) -> Frame:
        return next(self._frames)

    def close(self) -> None:
        """Nothing is held open."""

    def _play(self) -> Frames:
        stage = self._stage
        yield from stage.wait(1)
        while True:
            kept = stage.showing(self._wanted()[1])
            yield from stage.collect([die for die in stage.dice if die not in kept])
            yield from stage.wait(0.3)
            if count := self._wanted()[0]:
                yield from stage.throw(stage.random.integers(1, 7, count).tolist())
                yield from stage.wait(1)
            self.idle = True
            yield from stage.wait(LOOK - 1)
            self.idle = False
