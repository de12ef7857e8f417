"""Think first. Every throw is played and saved at once; this decides how much of the game the board may show."""

from companion.storage.games import HiddenAnswer, Record
from companion.storage.steps import Step
from companion.storage.store import Store

# These change no score and no turn, so they leave a question open and the last throw on show.
QUIET_ACTIONS = ("seat", "pawn", "join", "pass_thrower", "last_round")


def with_questions(store: Store, id: str, steps: list[Step]) -> list[Step]:
    return [step._replace(question=store.answers.question_id(id, step)) if step.dice else step for step in steps]


def throws_in_question(store: Store, record: Record) -> list[Step]:
    """The throw that is being asked about, or both when two players threw together."""
    return _next_throws(store, record.id, record.hidden.shown) if record.hidden and record.hidden.asking else []


def after_play(store: Store, record: Record, steps: list[Step]) -> None:
    """A throw joins those that are waiting. A move shows that the class has seen the answers."""
    kinds = {step.action.kind for step in steps}
    store.questions.hide(record.id, [step for step in steps if step.question])
    if "roll" not in kinds and not kinds <= set(QUIET_ACTIONS):
        store.questions.show(record.id, steps[-1].number)
    after_change(store, record)


def after_change(store: Store, record: Record) -> None:
    """`record` is the game before the change. An answer that is on show stays there until the next key."""
    _stop_at_the_first_hidden(store, record.id, ask=not record.hidden or record.hidden.asking)


def forward(store: Store, record: Record) -> None:
    """From a question to its answer, or from an answer to the next waiting throw."""
    if throws := throws_in_question(store, record):
        store.questions.show(record.id, throws[-1].number)
    _stop_at_the_first_hidden(store, record.id, ask=not throws)


def show_everything(store: Store, record: Record) -> None:
    store.questions.show(record.id, record.latest.number)
    store.games.set_hidden(record.id, None)


def _next_throws(store: Store, id: str, shown: int) -> list[Step]:
    throws = store.games.throws_after(id, shown, 2)
    return throws[: store.games.step(id, throws[0].number - 1).game.throws_at_once()]


def _stop_at_the_first_hidden(store: Store, id: str, ask: bool) -> None:
    first = store.questions.first_hidden(id)
    if first is None:
        return store.games.set_hidden(id, None)
    if not ask and (answered := store.games.throws_up_to(id, first - 1, 1)):
        return store.games.set_hidden(id, HiddenAnswer(answered[0].number, asking=False))
    throws = _next_throws(store, id, first - 1)
    if throws[-1].game.question():
        return store.games.set_hidden(id, HiddenAnswer(first - 1, asking=True))
    store.questions.show(id, throws[-1].number)  # there is nothing to work out
    _stop_at_the_first_hidden(store, id, ask=False)
