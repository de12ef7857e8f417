"""One child's page: what they got wrong, how they are getting on, and what to try next."""

from collections import Counter
from datetime import date, timedelta
from typing import Annotated, Any, TypedDict, get_args

from msgspec import Meta

from companion.games.catalogue import all_games
from companion.games.questions import Level
from companion.messages import Words, listed, maths, msg, plural
from companion.reports.answers import ChildMarks, Marks, child_marks, skill_names
from companion.reports.history import stamp
from companion.reports.selection import Selection
from companion.storage.answers import Answer
from companion.storage.children import Child
from companion.storage.store import Reader

MOST_WRONG = 30  # answers on the page
RECENT = 20  # the first tries from which a level is suggested
FEWEST = 8  # of those, at the child's present level
TIMES_TABLES = "four-in-a-row"
TOO_HARD, TOO_EASY = 0.6, 0.9  # shares right


class WrongAnswer(TypedDict):
    time: Annotated[str, Meta(description="ISO 8601.")]
    title: Annotated[Words, Meta(description="The game's name.")]
    question: Words
    sum: Annotated[Words, Meta(description="Such as `3 + ▢ = 10`, or empty.")]
    dice: list[int]
    given: Words
    answer: Words


class WeekMarks(Marks):
    week: Annotated[str, Meta(description="The date of its Monday.")]


class SuggestedGame(TypedDict):
    id: str
    name: Words
    options: dict[str, Any]


class Suggestion(TypedDict):
    level: Annotated[Level | None, Meta(description="Null when the present level suits, or it is too soon to say.")]
    level_reason: Words
    game: Annotated[SuggestedGame | None, Meta(description="Null when nothing was missed.")]
    game_reason: Words


class ChildReport(ChildMarks):
    skill_names: dict[str, Words]
    wrong: Annotated[list[WrongAnswer], Meta(description="The last 30 wrong first tries, newest first.")]
    weeks: Annotated[list[WeekMarks], Meta(description="Those with an answer, oldest first.")]
    suggestion: Suggestion


def child_report(saved: Reader, child: Child, selection: Selection) -> ChildReport:
    marks, during = child_marks(saved, child, selection), (child.id, selection.since, selection.until)
    level, level_reason = _level_for(child.level, saved.answers.latest(*during, RECENT))
    game, game_reason = _game_for(marks)
    return {
        **marks,
        "skill_names": skill_names(marks["skills"]),
        "wrong": [_wrong(saved, answer) for answer in saved.answers.latest(*during, MOST_WRONG, only_wrong=True)],
        "weeks": _weeks(saved.answers.by_day(*during)),
        "suggestion": {"level": level, "level_reason": level_reason, "game": game, "game_reason": game_reason},
    }


def _wrong(saved: Reader, answer: Answer) -> WrongAnswer:
    kind, asked = all_games().get(saved.games.kind(answer.game)), answer.asked
    return {
        "time": stamp(answer.time),
        "title": kind.about.name if kind else "",
        "question": asked.text,
        "sum": asked.sum,
        "dice": [int(die) for die in answer.dice],
        "given": asked.labels.get(answer.given, str(answer.given)),
        "answer": asked.labels.get(asked.answer, str(asked.answer)),
    }


def _weeks(days: list[tuple[str, int, int]]) -> list[WeekMarks]:
    weeks: dict[str, WeekMarks] = {}
    for text, asked, right in sorted(days):
        day = date.fromisoformat(text)
        monday = str(day - timedelta(day.weekday()))
        week = weeks.setdefault(monday, WeekMarks(week=monday, asked=0, right=0))
        week["asked"] += asked
        week["right"] += right
    return list(weeks.values())


def _level_for(level: Level, recent: list[Answer]) -> tuple[Level | None, Words]:
    """One step down or up. Answers at another level say nothing, so taking the advice does not bring more of it."""
    marks = [answer.right for answer in recent if answer.asked.level == level]
    if len(marks) < FEWEST:
        return None, msg("There are too few answers at this level to suggest another.")
    share, levels = sum(marks) / len(marks), get_args(Level)
    wanted = levels.index(level) + (share >= TOO_EASY) - (share < TOO_HARD)
    suggested = levels[min(max(wanted, 0), len(levels) - 1)]
    reason = plural(
        "Right at the first try in {right} of the last {count} question.",
        "Right at the first try in {right} of the last {count} questions.",
        len(marks),
        right=sum(marks),
    )
    return None if suggested == level else suggested, reason


def _game_for(marks: ChildMarks) -> tuple[SuggestedGame | None, Words]:
    """The game that asks most of the missed facts, or else one for the skill with most wrong answers."""
    misses: Counter[str] = Counter()
    for fact in marks["missed"]:
        misses[_game_that_asks(fact["fact"])] += fact["missed"]
    if best := next((id for id, _ in misses.most_common() if id in all_games()), None):
        facts = [fact["fact"] for fact in marks["missed"] if _game_that_asks(fact["fact"]) == best]
        options = {}
        if best == TIMES_TABLES:  # it has one table at a time
            options["table"] = int(facts[0].split()[0])
            facts = [fact for fact in facts if str(options["table"]) in fact.split()]
        reason = msg("It practises facts such as {facts}.", facts=listed(map(maths, facts[:3])))
        return _suggested(best, **options), reason
    wrong = Counter({skill: own["asked"] - own["right"] for skill, own in marks["skills"].items()})
    for skill, _ in (+wrong).most_common():
        games = [kind.about for kind in all_games().values() if skill in kind.about.skills]
        if games:
            about = min(games, key=lambda about: about.skills.index(skill))
            return _suggested(about.id), msg("It practises this skill: {skill}.", skill=skill_names([skill])[skill])
    return None, ""


def _game_that_asks(fact: str) -> str:
    first, sign, second = [*fact.split(), "", ""][:3]
    if not (first.isdecimal() and second.isdecimal()):
        return ""
    a, b = int(first), int(second)
    if sign == "×":
        return "block-out" if a <= 6 else TIMES_TABLES if a <= 12 else "going-to-boston"
    if sign == "−":
        return "make-10" if a == 10 else "first-to-zero" if a <= 100 else "going-somewhere"
    return "make-10" if a + b == 10 else "martinetti" if a + b <= 12 else "knock-out" if a <= 100 else "farkle"


def _suggested(id: str, **options: int) -> SuggestedGame:
    return {"id": id, "name": all_games()[id].about.name, "options": options}
