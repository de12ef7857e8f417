"""A staged surface under a real table: frames go in, and the game's throws and questions come out."""

from functools import cache
from itertools import chain

from benchmarks.children import Children
from companion.camera.demo.kit import Kit
from companion.camera.demo.scenery import Scenery, felt
from companion.games.catalogue import new_game
from companion.pipeline.watcher import TableWatcher
from companion.vision.reader import DiceReader

ROW = [(150, 150), (300, 220), (460, 140)]
OTHER_ROW = [(110, 290), (260, 110), (520, 280)]
shared_reader = cache(DiceReader)


def stage_on(colour, size=(640, 480), edge=38, seed=3, fps=10):
    return Children(seed, fps, Scenery(felt(size, colour), Kit.shipped(), edge))


def frozen(fields):
    return {name: tuple(value) if isinstance(value, list) else value for name, value in fields.items()}


class Room:
    """The game takes any throw of `dice` dice, and lasts."""

    def __init__(self, table, dice=3, stage=None, reader=None, game=None):
        self.table, self.stage = table, stage or Children(seed=3, fps=10)
        self.watcher, self._counted = TableWatcher(table, reader or shared_reader()), 0
        table.start(game or new_game("going-somewhere", ["Ada", "Bo"], {"dice": dice, "distance": 10_000}))

    def watch(self, *scripts, then=0.5):
        """Gives the throws that were played meanwhile."""
        for frame in chain(*scripts, self.stage.wait(then)):
            self.watcher.see(frame.picture, frame.time)
        return self.news()

    def played(self, *scripts, then=0.5):
        throws = self.watch(*scripts, then=then)
        assert self.doubt is None, self.doubt
        return throws

    def asked(self, *scripts, then=1.2):
        assert self.watch(*scripts, then=then) == []
        assert self.doubt, self.progress
        return self.doubt

    def press(self, command, value=True):
        self.table.command({command: value})
        return self.news()

    def news(self):
        throws = [throw for throw in reversed(self.table.state()["recent"]) if throw["throw"] > self._counted]
        self._counted = max([self._counted, *(throw["throw"] for throw in throws)])
        return [tuple(throw["dice"]) for throw in throws]

    @property
    def doubt(self):
        doubt = self.table.state()["table"]["doubt"]
        return doubt and frozen(doubt) | {"text": str(doubt["text"])}

    @property
    def progress(self):
        progress = self.table.state()["table"]["progress"]
        return frozen(progress) | {"message": str(progress["message"])}
