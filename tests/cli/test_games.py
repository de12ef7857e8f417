from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.games.catalogue import all_games
from companion.games.explained import described
from tests.games.playing import english


def run(*arguments):
    return CliRunner().invoke(main, ["games", *arguments])


def test_every_game_is_listed():
    lines = run().output.splitlines()
    assert [line.split()[0] for line in lines if " min " in line or " needs " in line] == list(all_games())
    assert "Centennial" in lines[2]


def test_one_game_is_explained_under_any_of_its_names():
    output = run("round dozen").output
    assert "reuse=true" in output and "--game martinetti --option return_trip=false" in output


def test_the_rules_follow_the_options():
    assert "(5 + 1) × 3 = 18" in run("going-to-boston", "--option", "scoring=multiply").output
    assert run("fifty", "--option", "target=0").exit_code == run("--option", "target=5").exit_code == 2


def test_an_unknown_game_is_named():
    result = run("ludo")
    assert (result.exit_code, "There is no game “ludo”" in result.output) == (2, True)


@pytest.mark.parametrize("id", all_games())
def test_the_manual_gives_each_games_rules_rulings_and_options(id):
    manual = " ".join((Path(__file__).parents[2] / "docs/games.md").read_text(encoding="utf-8").split())
    about = all_games()[id].about
    section = manual.split(f"## {about.name} ")[1].split(" ## ")[0]
    rules = english(described(all_games()[id]))
    assert all(text in section for text in (*rules["how_to_play"], *rules["rulings"], rules["example"]))
    assert all(f"`{option.name}`" in section for option in about.options)
