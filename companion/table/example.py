"""Show me: a game's example, played on the board one key at a time, while the table's own game waits."""

from typing import NamedTuple

from companion.games.actions import Action
from companion.games.explained import example_lines, example_start
from companion.games.game import Game
from companion.storage.games import Record
from companion.storage.steps import Step
from companion.table.position import RECENT, Position, Scene
from companion.table.view import ExampleProgress


class ExampleStep(NamedTuple):
    position: Position
    progress: ExampleProgress


def example_steps(game: Game) -> list[ExampleStep]:
    """The start, and the game after each action of its example."""
    start = example_start(game)
    lines, steps = example_lines(start), [Step(0, Action("start"), start)]
    for line in lines:
        [action] = map(Action._make, line["action"].items())
        steps.append(Step(len(steps), action, steps[-1].game.after(action)))
    texts = [start.how_to_play()[0], *(line["text"] for line in lines)]
    return [
        ExampleStep(_position(steps[: number + 1]), ExampleProgress(text=text, step=number, steps=len(lines)))
        for number, text in enumerate(texts)
    ]


def _position(steps: list[Step]) -> Position:
    latest = steps[-1]
    scene = Scene(latest.number, latest.game, latest.game, [step for step in reversed(steps) if step.dice][:RECENT])
    record = Record("example", 0, 0, latest.number, False, False, None, latest, None, None, "", "")
    return Position(record, None, scene, scene)
