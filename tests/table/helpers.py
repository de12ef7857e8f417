import math

from companion.table.requests import NewGame, new_game_from
from companion.table.viewer import Role, Viewer
from tests.games import test_every_game

BOARD = Viewer(as_board=True)
REMOTE, GROUP, WATCHER = Viewer(Role.REMOTE), Viewer(Role.GROUP), Viewer(Role.WATCHER)


def start(table, game, players=("Ada", "Bo"), robots=0, teams=None, class_name=None, **options):
    return table.start(new_game_from(NewGame(game, list(players), options, teams, robots)), class_name=class_name)


def any_action(game, rng):
    """As it is sent to a table, with names where the rules take ids."""
    kind, value = test_every_game.any_action(game, rng)
    if kind in ("seat", "join"):
        value = {"name" if field == "id" else field: given for field, given in value.items() if field != "animal"}
    return {"rename" if kind == "seat" else kind: value}


def ids(table):
    return table.record.latest.game.players


def seat_everyone(table):
    table.seat("12345", ids(table))
    return [Viewer(Role.SEAT, id) for id in ids(table)]


def change_child(table, id, **fields):
    with table.store.locked() as store:
        store.children.change(id, **fields)
    table.reload()


def right_answer(table, level="core"):
    number = table.state()["question"]["throws"][-1]["throw"]
    with table.opened("current") as (games, record):
        return games.step(record.id, number).game.question(level).answer


def answers(table):
    """Those that count in the game on the board: who, which try, and whether it was right."""
    with table.store.locked() as store:
        found = store.answers.in_game(table.game_id, 0, math.inf)
    return [(str(store.children.name(each.child)), each.attempt, each.right) for each in found]


def save_class(table, name, names):
    with table.store.locked() as store:
        store.classes.save(name, names)
        return [child.id for child in store.children.of_class(name)]
