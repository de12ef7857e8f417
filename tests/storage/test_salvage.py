"""One damaged page costs only the games that were on it."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from companion.server.app import create_app
from companion.storage.database import FILE_NAME
from tests.lesson import close_table, open_table
from tests.storage.samples import restored

PAGE = 4096


def history(folder):
    """Each game's scores, and the board's notice. A request that meets the damage is made again."""
    table = open_table(folder)
    try:
        client = create_app(table).test_client()
        for path in ("report", "statistics", "answers.csv", "export.xlsx", "games", "games"):
            reply = client.get(f"/api/{path}")
            assert reply.status_code in (200, 507)
        return {game["id"]: game["scores"] for game in reply.json["games"]}, str(table.store.database.notice)
    finally:
        close_table(table)


def zeroed(sample, folder, page):
    shutil.copytree(sample, folder)
    with (folder / FILE_NAME).open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(bytes(PAGE))
    return folder


def roots(sample, which):
    with closing(sqlite3.connect(sample / FILE_NAME)) as connection:
        return [page for (page,) in connection.execute(f"SELECT rootpage FROM sqlite_master WHERE {which}")]


@pytest.mark.slow
@pytest.mark.parametrize("release", [2, 3])
def test_a_damaged_index_or_list_of_games_costs_no_game(tmp_path, release):
    sample = restored(release, tmp_path / "sample")
    whole, _ = history(shutil.copytree(sample, tmp_path / "whole"))
    for page in roots(sample, "name IN ('games', 'players') OR type = 'index' AND tbl_name IN ('games', 'steps')"):
        assert history(zeroed(sample, tmp_path / str(page), page))[0] == whole


@pytest.mark.slow
@pytest.mark.parametrize("release", [2, 3])
def test_a_damaged_page_costs_few_games_and_says_how_many(tmp_path, release):
    sample = restored(release, tmp_path / "sample")
    whole, _ = history(shutil.copytree(sample, tmp_path / "whole"))
    data, losses = (sample / FILE_NAME).read_bytes(), 0
    of_rows = {page for page in range(2, len(data) // PAGE) if b"CREATE " not in data[(page - 1) * PAGE : page * PAGE]}
    for page in sorted(of_rows - set(roots(sample, "1")))[::2]:
        kept, notice = history(zeroed(sample, tmp_path / str(page), page))
        assert kept.items() <= whole.items() and len(kept) > len(whole) / 3
        if lost := len(whole) - len(kept):
            assert f"{lost} could not be read" in notice
            losses += 1
    assert losses
