"""Makes a data folder with so many weeks of five classes, each with two lessons a week."""

import random
from contextlib import closing
from pathlib import Path

from companion.games.automatic import next_action
from companion.games.catalogue import new_game
from companion.storage.answers import Asked
from companion.storage.steps import Step
from companion.storage.store import Store

CLASSES, CHILDREN, LESSONS_A_WEEK, WEEK = 5, 30, 10, 7 * 86400
GAMES = {"going-to-boston": {}, "knock-out": {"rounds": 10}, "first-to-100": {}}
ACTIONS = 30  # in each game
DIFFERENT = 4  # how many of each class's lessons are really played. The others are copies of those
TIMES = {"games": ("started", "played", "answered"), "steps": ("time",), "answers": ("time",)}


def fill_weeks(folder: Path, weeks: int) -> None:
    rng = random.Random(1)
    with closing(Store(folder)) as store, store.database.transaction():
        for number in range(CLASSES):
            store.classes.save(f"C{number}", [f"Child {number}.{child}" for child in range(CHILDREN)])
        played = [_lesson(store, f"C{number % CLASSES}", rng) for number in range(CLASSES * DIFFERENT)]
        for number in range(len(played), weeks * LESSONS_A_WEEK):
            for game in played[number % len(played)]:
                _copy(store, game, f"{number:04x}", number * WEEK // LESSONS_A_WEEK)


def _lesson(store: Store, class_name: str, rng: random.Random) -> list[str]:
    """Ten tables of three play three games each, and answer every question."""
    children, ids = [child.id for child in store.children.of_class(class_name)], []
    for first in range(0, CHILDREN, 3):
        for kind, options in GAMES.items():
            game = new_game(kind, children[first : first + 3], options)
            ids.append(id := store.games.add(game, "past", class_name))
            for number in range(1, ACTIONS + 1):
                if game.over:
                    break
                game = game.after(action := next_action(game, lambda: rng.randint(1, 6)))
                step = Step(number, action, game, f"{rng.getrandbits(32):08x}" if action.kind == "roll" else None)
                store.games.change(id, number, [step])
                if question := game.question():
                    verdict = question.judge(question.answer + (rng.random() < 0.2))
                    store.answers.add(id, step, step.thrower, verdict.given, verdict.right, Asked.of(question, verdict))
    return ids


def _copy(store: Store, game: str, prefix: str, seconds_back: int) -> None:
    for table in ("games", "players", "dictionaries", "steps", "changes", "answers"):
        key = "id" if table == "games" else "game"
        changed = {key: f"'{prefix}' || substr({key}, 5)"} | {n: f"{n} - {seconds_back}" for n in TIMES.get(table, ())}
        columns = ", ".join(changed.get(row[1], row[1]) for row in store.database.run(f"PRAGMA table_info({table})"))
        store.database.run(f"INSERT INTO {table} SELECT {columns} FROM {table} WHERE {key} = ?", game)
