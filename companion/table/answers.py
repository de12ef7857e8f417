"""Puts the open question to each child at their level, and saves and sums up the answers."""

from collections import Counter
from collections.abc import Sequence

from companion.games.questions import Answer, AnswerChoice, Question
from companion.messages import Illegal, msg
from companion.storage.answers import Asked, Given
from companion.storage.steps import Step
from companion.storage.store import Store
from companion.table import robot, think_first
from companion.table.position import Position, asked_throw
from companion.table.view import Feedback, OpenQuestion, SeatResult, SpreadBar

TRIES = 2
MOST_BARS = 6
NO_QUESTION = msg("There is no question to answer.")


def open_question(
    position: Position, given: Sequence[Given], seated: frozenset[str] | None, seat: str | None
) -> OpenQuestion | None:
    """`seated` are those who answer on their own devices. Then only a `seat` gets a level, and the board has `core`."""
    if not position.asked:
        return None
    throw = position.asked[-1]
    child = position.answerer(throw) if seated is None else seat
    if not (question := throw.game.question(position.level(child) if child else "core")):
        return None  # saved by a release that asked more
    wrong = [] if seat else _wrong_so_far(given)
    claim = robot.claim(question, throw.question) if seated is None and robot.is_robot(throw.thrower) else None
    return OpenQuestion(
        **question.shown(len(wrong), wrong[-1].given if wrong else None),
        throws=list(map(asked_throw, position.asked)),
        claim=None if claim is None else AnswerChoice(value=claim, label=question.label(claim)),
        answered=None if seated is None else len(seated & {each.child for each in given if each.seated}),
        of=None if seated is None else len(seated),
    )


def answer(store: Store, position: Position, given: Answer) -> Feedback:
    """Saves an answer given at the table, and reveals if it is right or the last that is allowed."""
    throw, child, question = _asked(position)
    verdict, tries = question.judge(given), 1
    if not robot.is_robot(throw.thrower):
        tries += len(_wrong_so_far(store.answers.to(position.record.id, throw)))
        asked = Asked.of(question, verdict)
        store.answers.add(position.record.id, throw, child, verdict.given, verdict.right, asked)
        if not verdict.right and tries < TRIES:
            return Feedback(right=False, given=verdict.given, tries=tries, answer=None, solved="")
    return _revealed(store, position, question, verdict.right, verdict.given, tries)


def mark(store: Store, position: Position, is_right: bool) -> Feedback:
    """A mark could be a guess between two, so it earns no star and stays out of the report."""
    throw, _, question = _asked(position)
    if not robot.is_robot(throw.thrower):
        raise Illegal(msg("Only the robot's answers are marked."))
    claim = robot.claim(question, throw.question)
    return _revealed(store, position, question, is_right == (claim == question.answer), claim, 1)


def answer_from_seat(store: Store, position: Position, seat: str, given: Answer) -> None:
    """The same answer sent again changes nothing, so a device that lost the reply may repeat it."""
    throw, _, question = _asked(position, seat)
    verdict = question.judge(given)
    if not (earlier := own_answer(store.answers.to(position.record.id, throw), seat)):
        asked = Asked.of(question, verdict)
        store.answers.add(position.record.id, throw, seat, verdict.given, verdict.right, asked, seated=True)
    elif earlier.given != verdict.given:
        raise Illegal(msg("You have already answered this one."))


def own_answer(given: Sequence[Given], seat: str) -> Given | None:
    return next((each for each in given if each.seated and each.child == seat), None)


def seat_result(position: Position, own: Given) -> SeatResult | None:
    throw = position.latest_throw
    if position.asked or not throw or not (question := throw.game.question(position.level(own.child))):
        return None
    label = question.label
    return SeatResult(right=own.right, given=label(own.given), answer=label(question.answer), solved=question.solved)


def spread(position: Position, given: Sequence[Given]) -> list[SpreadBar] | None:
    """In the terms of the board's question. A wrong answer to a harder one would tell whose it is, so it is "Other"."""
    throw, from_seats = position.latest_throw, [each for each in given if each.seated]
    if position.asked or not from_seats or not throw or not (question := throw.game.question()):
        return None
    right = sum(each.right for each in from_seats)
    wrong = Counter(each.given for each in from_seats if not each.right and position.level(each.child) != "stretch")
    counts = {question.answer: right} | dict(wrong.most_common(MOST_BARS - 2))
    bars = [
        SpreadBar(label=question.label(value), count=count, right=value == question.answer)
        for value, count in sorted(counts.items())
    ]
    others = len(from_seats) - sum(counts.values())
    return [*bars, SpreadBar(label=msg("Other"), count=others, right=False)] if others else bars


def _asked(position: Position, seat: str | None = None) -> tuple[Step, str, Question]:
    if not position.asked:
        raise Illegal(NO_QUESTION)
    throw = position.asked[-1]
    child = seat or position.answerer(throw)
    if not (question := throw.game.question(position.level(child))):
        raise Illegal(NO_QUESTION)
    return throw, child, question


def _wrong_so_far(given: Sequence[Given]) -> list[Given]:
    """Since the question was last put. A throw that is undone and made again keeps its earlier answers."""
    wrong: list[Given] = []
    for each in given:
        if not each.seated:
            wrong = [] if each.right or len(wrong) + 1 == TRIES else [*wrong, each]
    return wrong


def _revealed(store: Store, position: Position, question: Question, right: bool, given: int, tries: int) -> Feedback:
    think_first.forward(store, position.record)
    answer = question.label(question.answer)
    return Feedback(right=right, given=given, tries=tries, answer=answer, solved=question.solved)
