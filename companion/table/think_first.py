"""Think first. Every throw is played and saved at once; this only decides how much the board shows."""

from companion.storage.games import HiddenAnswer, Record, SavedGames, Step


def next_throws(games: SavedGames, id: str, shown: int) -> list[Step]:
    """The next hidden throw, or both throws when two players threw together."""
    throws = games.throws_after(id, shown, 2)
    return throws[: games.step(id, throws[0].number - 1).game.throws_at_once()] if throws else []


def question(throws: list[Step]) -> str:
    return throws[-1].game.last["question"] if throws else ""


def after_play(games: SavedGames, record: Record, steps: list[Step], ask: bool) -> HiddenAnswer | None:
    """A throw joins those that are waiting. A choice shows that the class has seen the answers."""
    kinds = {step.action.kind for step in steps}
    if "roll" not in kinds:
        return record.hidden if kinds == {"rename"} else None
    if record.hidden or not ask:
        return record.hidden
    return _ask_next(games, record.id, record.latest.number)


def after_edit(games: SavedGames, record: Record, first: int) -> HiddenAnswer | None:
    """What was hidden stays hidden when the steps from `first` on have been replaced."""
    if not record.hidden:
        return None
    shown, asking = record.hidden
    if first <= shown:
        shown = max(first - 1, shown + games.record(record.id).latest.number - record.latest.number)
    if asking:
        return _ask_next(games, record.id, shown)
    return _unless_all_seen(games, record.id, shown)


def forward(games: SavedGames, id: str, hidden: HiddenAnswer) -> HiddenAnswer | None:
    """From a question to its answer, or from an answer to the next waiting throw."""
    if hidden.asking:
        return _unless_all_seen(games, id, next_throws(games, id, hidden.shown)[-1].number)
    return _ask_next(games, id, hidden.shown)


def _ask_next(games: SavedGames, id: str, shown: int) -> HiddenAnswer | None:
    throws = next_throws(games, id, shown)
    if question(throws):
        return HiddenAnswer(throws[0].number - 1, asking=True)
    return _unless_all_seen(games, id, throws[-1].number) if throws else None


def _unless_all_seen(games: SavedGames, id: str, shown: int) -> HiddenAnswer | None:
    return HiddenAnswer(shown, asking=False) if games.count_throws_after(id, shown) else None
