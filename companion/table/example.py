"""Show me: a game's example, played on the board one key at a time, while the table's own game waits."""

from contextlib import closing

from companion.games.actions import Action
from companion.games.explained import example_lines, example_start
from companion.games.game import Game
from companion.storage.store import Store
from companion.table.game_log import GameLog
from companion.table.state import State, game_state


def example_states(game: Game) -> list[tuple[State, State]]:
    """The game's state at the start and after each action of its example, each with what `table.example` says."""
    start = example_start(game)
    lines, states = example_lines(start), []
    texts = [start.how_to_play()[0], *(line["text"] for line in lines)]
    with closing(Store(None, "example-")) as store:
        log = GameLog(store)
        log.start(start)
        for step, text in enumerate(texts):
            record = log.current()
            assert record
            fixed = {"choices": [], "offers": [], "can_undo": False, "may_have_held": False}
            states.append((game_state(store, record) | fixed, {"text": text, "step": step, "steps": len(lines)}))
            if step < len(lines):
                log.play(record, [Action(*action) for action in lines[step]["action"].items()], ask=False)
    return states
