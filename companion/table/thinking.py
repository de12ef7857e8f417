"""Think first. Every throw is played and saved at once; the curtain only decides how much the board shows."""

from companion.table.store import Curtain, Record, Step, Store


def next_throws(store: Store, id: str, shown: int) -> list[Step]:
    """The next throw behind the curtain, or both throws when two players threw together."""
    throws = store.throws_after(id, shown, 2)
    return throws[: store.step(id, throws[0].number - 1).game.throws_at_once()] if throws else []


def question(throws: list[Step]) -> str:
    return throws[-1].game.last["question"] if throws else ""


def after_play(store: Store, record: Record, steps: list[Step], think_first: bool) -> Curtain | None:
    """A throw joins those that are waiting. A choice shows that the class has seen the answers."""
    kinds = {step.action.kind for step in steps}
    if "roll" not in kinds:
        return record.curtain if kinds == {"rename"} else None
    if record.curtain or not think_first:
        return record.curtain
    return _ask_next(store, record.id, record.latest.number)


def after_mending(store: Store, record: Record, first: int) -> Curtain | None:
    """What was hidden stays hidden when the steps from `first` on have been replaced."""
    if not record.curtain:
        return None
    shown, asking = record.curtain
    if first <= shown:
        shown = max(first - 1, shown + store.record(record.id).latest.number - record.latest.number)
    if asking:
        return _ask_next(store, record.id, shown)
    return _unless_all_seen(store, record.id, shown)


def forward(store: Store, id: str, curtain: Curtain) -> Curtain | None:
    """From a question to its answer, or from an answer to the next waiting throw."""
    if curtain.asking:
        return _unless_all_seen(store, id, next_throws(store, id, curtain.shown)[-1].number)
    return _ask_next(store, id, curtain.shown)


def _ask_next(store: Store, id: str, shown: int) -> Curtain | None:
    throws = next_throws(store, id, shown)
    if question(throws):
        return Curtain(throws[0].number - 1, asking=True)
    return _unless_all_seen(store, id, throws[-1].number) if throws else None


def _unless_all_seen(store: Store, id: str, shown: int) -> Curtain | None:
    return Curtain(shown, asking=False) if store.count_throws_after(id, shown) else None
