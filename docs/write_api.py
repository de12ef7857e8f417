"""Rewrites the tables of fields in api.md and api/internal.md from the types. Run `python docs/write_api.py`.

A table stands between `<!-- TYPE -->` and `<!-- end -->`. api.md gets the public fields, and internal.md the rest.
"""

import re
from pathlib import Path
from typing import get_type_hints

from companion.games.published import Last
from companion.table.requests import GUARDS, Command, NewGame
from companion.table.view import Doubt, OpenQuestion, OwnSeat, RecentThrow, TableView, View

DOCS = Path(__file__).parent
PAGES = {DOCS / "api.md": True, DOCS / "api/internal.md": False}
TYPES = (Command, Doubt, Last, NewGame, OpenQuestion, OwnSeat, RecentThrow, TableView, View)


def table(kind: type, public: bool) -> str:
    hints = get_type_hints(kind, include_extras=True)
    sent_as = dict(zip(hints, getattr(kind, "__struct_encode_fields__", hints), strict=True))
    rows = ["| Command | Does |" if kind is Command else "| Field | Is |", "|---|---|"]
    for name, hint in hints.items():
        if kind is Command and name in GUARDS:
            continue
        hint = hint if hasattr(hint, "__metadata__") else hint.__args__[0]  # inside NotRequired
        [meaning] = [meta for meta in hint.__metadata__ if meta.description]
        if bool(meaning.extra) == public:
            rows.append(f"| `{sent_as[name]}` | {meaning.description} |")
    return "\n".join(rows)


def rewritten(page: Path) -> str:
    def block(found: re.Match[str]) -> str:
        [kind] = [each for each in TYPES if each.__name__ == found[1]]
        return f"<!-- {found[1]} -->\n{table(kind, PAGES[page])}\n<!-- end -->"

    return re.sub(r"<!-- (\w+) -->\n.*?<!-- end -->", block, page.read_text("utf-8"), flags=re.DOTALL)


if __name__ == "__main__":
    for each in PAGES:
        each.write_text(rewritten(each), "utf-8")
