"""Nothing is lost: restarts, full and read-only disks, damaged files and files from other versions."""

import sqlite3
from contextlib import closing

import pytest

from companion.server.app import create_app
from companion.storage import database
from companion.storage.errors import FromNewerVersion, NotSaved, Unreadable
from companion.storage.store import Store
from companion.table.table import Table
from tests.lesson import Lesson, close_table, open_table


@pytest.fixture
def file(data_dir):
    return data_dir / database.FILE_NAME


@pytest.fixture
def restart(lesson, data_dir):
    def restart(meanwhile=lambda: None):
        close_table(lesson.table)
        meanwhile()
        lesson.table = open_table(data_dir)

    yield restart
    close_table(lesson.table)


def run(file, sql):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(sql)


def on_connection(table, sql):
    with table.store.locked() as store:
        store.database.run(sql)


def test_a_restart_resumes_the_game_with_its_undo_and_redo(lesson, restart):
    before = lesson.start("knock-out", 23, 66, "undo")
    lesson.press("camera_hidden")
    restart()
    assert all(lesson.state[name] == before[name] for name in ("id", "revision", "scores", "recent"))
    assert lesson.state["table"]["camera_hidden"]
    assert lesson.act("redo")["scores"] == [5, 12]


def test_a_new_game_never_destroys_the_last(lesson, table):
    first = lesson.start("knock-out", 23)
    lesson.start("fifty")
    assert table.act(first["id"], {"roll": [6, 6]})["current"] is False
    assert lesson.state["game"] == "fifty"
    assert table.resume(first["id"])["scores"] == [5, 12]


@pytest.mark.parametrize(
    ("fault", "cure", "said"),
    [
        ("max_page_count = 1", "max_page_count = 99999", "disk is full"),
        ("query_only = 1", "query_only = 0", "read-only"),
    ],
)
def test_a_disk_fault_is_reported_and_the_throw_waits(lesson, table, restart, fault, cure, said):
    lesson.start("knock-out", target=9999)
    on_connection(table, f"PRAGMA {fault}")
    with pytest.raises(NotSaved, match=said):
        for _ in range(200):
            shown = lesson.state["scores"]
            lesson.act(11)
    state = lesson.throw(11)
    assert (state["scores"], state["table"]["doubt"]["dice"]) == (shown, [1, 1])
    assert said in state["table"]["storage"]["fault"]
    on_connection(table, f"PRAGMA {cure}")
    assert lesson.press("accept")["table"]["storage"]["fault"] == ""
    restart()
    assert sum(lesson.state["scores"]) == sum(shown) + 2


def test_the_teacher_can_play_on_without_saving(lesson, table, restart):
    lesson.start("knock-out", 23)
    on_connection(table, "PRAGMA query_only = 1")
    lesson.throw(66)
    assert "nothing will be saved" in lesson.press("play_unsaved")["table"]["storage"]["notice"]
    assert lesson.press("accept")["scores"] == [5, 12]
    restart()
    assert lesson.state["scores"] == [5, 0]


def test_a_read_only_file_at_start_up_is_played_from_memory(lesson, restart, file, monkeypatch):
    lesson.start("knock-out", 23)
    before, connect = file.read_bytes(), sqlite3.connect

    def read_only(where, **details):  # permissions would not stop a test that runs as root
        return connect(where if where == ":memory:" else f"{where.as_uri()}?mode=ro", uri=True, **details)

    monkeypatch.setattr(sqlite3, "connect", read_only)
    restart()
    state = lesson.act(66)
    assert (state["scores"], state["table"]["storage"]["saving"]) == ([5, 12], False)
    assert "read-only" in state["table"]["storage"]["notice"]
    assert file.read_bytes() == before


def test_a_folder_that_cannot_be_made_still_gives_a_lesson(lesson, tmp_path):
    (tmp_path / "file").touch()
    with closing(Store(tmp_path / "file" / "data")) as store:
        lesson.table = Table(store)
        assert "cannot be written" in lesson.start("fifty", 66)["table"]["storage"]["notice"]


DAMAGE = {
    "not a database": lambda file: file.write_bytes(b"Dear diary, " * 999),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:9000]),
    "pages wiped": lambda file: file.write_bytes(file.read_bytes()[:4096].ljust(file.stat().st_size, b"\xff")),
    "a table lost": lambda file: run(file, "DROP TABLE classes"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_set_aside_and_never_overwritten(lesson, restart, file, damage):
    for _ in range(2):
        lesson.start("knock-out", 23)
        restart(lambda: DAMAGE[damage](file))
    assert "set aside" in lesson.start("fifty", 66)["table"]["storage"]["notice"]
    assert len([aside for aside in file.parent.glob("damaged-*") if aside.stat().st_size]) == 2
    restart()
    assert (lesson.state["scores"], lesson.state["table"]["storage"]["notice"]) == ([25, 0], "")


def test_damage_in_the_middle_of_a_lesson_keeps_the_scores(lesson, restart, file):
    lesson.start("knock-out", 23)
    DAMAGE["not a database"](file)
    assert lesson.throw(66)["scores"] == [5, 0]
    lesson.press("accept")
    restart()
    assert lesson.state["scores"] == [5, 12]


def test_damage_in_the_middle_of_a_lesson_keeps_the_children(lesson, table, restart, file):
    table.store.classes.save("4B", ["Ada", "Bo"])
    lesson.start("knock-out", 23)
    DAMAGE["not a database"](file)
    lesson.throw(66)
    restart()
    assert (lesson.state["players"], lesson.table.store.classes.all()) == (["Ada", "Bo"], {"4B": ["Ada", "Bo"]})


def test_a_damaged_file_does_not_cost_the_classes(lesson, table, restart, file):
    table.store.classes.save("4B", ["Ada"])
    restart(lambda: run(file, "DROP TABLE changes"))
    assert lesson.table.store.classes.all() == {"4B": ["Ada"]}
    assert list(file.parent.glob("damaged-*"))


@pytest.mark.parametrize("on_the_board", [False, True])
@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE steps SET state = '{\"ga' WHERE game = 'ID'",
        "UPDATE steps SET state = CAST(x'fffe' AS TEXT), dice = CAST(x'ff' AS TEXT) WHERE game = 'ID'",
        "UPDATE steps SET state = substr(state, 1, 9) WHERE game = 'ID'",
        "DELETE FROM dictionaries WHERE game = 'ID'",
        "UPDATE games SET played = 'x' WHERE id = 'ID'",
        "DELETE FROM steps WHERE game = 'ID'",
    ],
)
def test_an_unreadable_row_costs_that_game_alone(lesson, restart, file, sql, on_the_board):
    ids = [lesson.start("knock-out", 23)["id"], lesson.start("fifty", 66)["id"]]
    bad, good = reversed(ids) if on_the_board else ids
    restart(lambda: run(file, sql.replace("ID", bad)))
    table = lesson.table
    client = create_app(table).test_client()
    history = client.get("/api/games").json
    assert ([game["id"] for game in history["games"]], history["unreadable"]) == ([good], [bad])
    assert client.get("/api/statistics").json["throws"] in (1, 2)
    with pytest.raises(Unreadable):
        table.resume(bad)
    assert ("cannot be read" in str(table.resume(good)["table"]["storage"]["notice"])) == on_the_board
    table.delete(bad)
    assert (
        client.get("/api/games").json["total"],
        list(file.parent.glob("damaged-*")),
    ) == (1, [])


def test_two_tables_share_a_store_and_nothing_else(table, file):
    other = Table(table.store, "other")
    first, second = Lesson(table), Lesson(other)
    listener = table.broadcast.listen(1)
    second.start("fifty", 66)
    second.press("paused")
    assert len(listener.unread) == 1
    first.start("knock-out", 23)
    assert (first.state["scores"], first.state["table"]["paused"], second.state["scores"]) == ([5, 0], False, [25, 0])
    DAMAGE["not a database"](file)
    with pytest.raises(NotSaved, match="set aside"):
        first.act(11)
    assert [Table(table.store, key).state()["scores"] for key in ("laptop", "other")] == [[5, 0], [25, 0]]


def test_a_file_from_a_newer_version_is_refused_untouched(lesson, table, file):
    lesson.start("fifty")
    close_table(table)
    run(file, "PRAGMA user_version = 99; DROP TABLE classes")
    before = {path: path.read_bytes() for path in file.parent.iterdir()}
    with pytest.raises(FromNewerVersion, match="newer Dice Companion"):
        open_table(file.parent)
    assert {path: path.read_bytes() for path in file.parent.iterdir()} == before


def test_deleting_leaves_no_name_in_the_file(lesson, table, file):
    lesson.start("fifty", 66, "undo", players=["Wilhelmina"])
    table.delete(None)
    assert b"Wilhelmina" not in file.read_bytes()
    assert table.wanted().dice == 0
