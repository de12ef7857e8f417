"""docs/api.md tells the truth."""

import json
import re
import runpy
import shlex
from pathlib import Path
from urllib.parse import urlsplit

from companion.games.actions import PLAYS, parse_action
from companion.games.catalogue import new_game
from companion.table.requests import EDITS, actions_for

DOCS = Path(__file__).parent.parent / "docs"
PAGE = (DOCS / "api.md").read_text("utf-8")


def part_of(reply, documented):
    if isinstance(documented, dict) and isinstance(reply, dict):
        return {name: part_of(reply[name], value) for name, value in documented.items()}
    return reply


def test_the_tables_of_fields_are_up_to_date():
    script = runpy.run_path(DOCS / "write_api.py")
    for page in script["PAGES"]:
        assert page.read_text("utf-8") == script["rewritten"](page), "Run python docs/write_api.py"


def test_the_examples_give_their_documented_replies(client):
    examples = re.findall(r"```sh\n(.*?)```\s+```json\n(.*?)```", PAGE, re.DOTALL)
    assert len(examples) == PAGE.count("```sh") > 0
    for commands, documented in examples:
        for command in commands.replace("\\\n", "").splitlines():
            _, _, header, url, _, body = shlex.split(command)
            response = client.post(urlsplit(url).path, data=body, headers=[header.split(": ")])
            assert response.status_code == 200
        assert part_of(response.json, json.loads(documented)) == json.loads(documented)


def test_every_action_is_documented_in_a_form_that_is_understood():
    section = PAGE[PAGE.index("## Actions") : PAGE.index("### Renaming")]
    types = actions_for(new_game("fifty", ["Ada"]))
    kinds = {parse_action(json.loads(sent), types).kind for sent in re.findall(r"`(\{.*?\})`", section)}
    assert kinds == {*PLAYS, *EDITS, "rename", "undo", "redo"} - {"seat"}


def test_every_documented_route_exists(app):
    text = PAGE + (DOCS / "api/internal.md").read_text("utf-8")
    routes = app.url_map.bind("localhost")
    documented = re.findall(r"`(GET|POST|DELETE) (/[^`?]*)", text)
    assert documented and [each for each in documented if not routes.test(each[1], each[0])] == []
