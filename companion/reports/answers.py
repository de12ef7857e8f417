"""The answers that children gave, and who needs help with what."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from companion.games.game import Game
from companion.storage.errors import FromNewerVersion, Unreadable
from companion.storage.questions import Answer
from companion.storage.store import Store
from companion.table.renaming import renamed
from companion.table.state import State

COMMUTING = ("+", "×")


@dataclass(frozen=True)
class GivenAnswer:
    """An answer under the names that its game's players have now."""

    time: datetime
    game: str
    player: str
    thrower: str | None  # in a team, the member who threw
    question: str
    dice: str
    skill: str
    facts: list[str]
    attempt: int
    given: int | str  # a name where the question was "who?"
    answer: int | str
    right: bool

    @property
    def child(self) -> str:
        return self.thrower or self.player


def given_answers(store: Store, ids: list[str], since: float = 0, until: float = math.inf) -> list[GivenAnswer]:
    """In these games and between these times, oldest first."""
    wanted, found = set(ids), []
    games: dict[str, Game] = {}
    for answer in store.questions.answers(since, until):
        with suppress(Unreadable, FromNewerVersion, LookupError):  # a damaged game costs its own answers alone
            if answer.game in wanted:
                if answer.game not in games:
                    games[answer.game] = store.games.record(answer.game).latest.game
                found.append(_described(answer, games[answer.game]))
    return found


def report(answers: list[GivenAnswer], children: list[str]) -> State:
    """Counts first tries alone. Those who need most help come first, and `children` who gave no answer last."""
    firsts = [answer for answer in answers if answer.attempt == 1]
    by_child: dict[str, list[GivenAnswer]] = defaultdict(list, {child: [] for child in children})
    for answer in firsts:
        by_child[answer.child].append(answer)
    skills = [skill for skill, _ in Counter(answer.skill for answer in firsts).most_common()]
    rows: list[State] = [
        {
            "name": child,
            **_tally(own),
            "skills": {skill: _tally(answer for answer in own if answer.skill == skill) for skill in skills},
            "missed": [fact for fact in _facts(own) if fact["missed"]],
        }
        for child, own in by_child.items()
    ]
    rows.sort(key=lambda row: row["right"] / row["asked"] if row["asked"] else 2)
    return {**_tally(firsts), "skills": skills, "children": rows, "facts": _facts(firsts)}


def _described(answer: Answer, game: Game) -> GivenAnswer:
    asked = answer.asked
    names = dict(zip(asked["names"], game.players, strict=False))
    labels = {value: renamed(label, names) for value, label in asked["labels"]}
    return GivenAnswer(
        time=datetime.fromtimestamp(answer.time).replace(microsecond=0),
        game=game.about.id,
        player=game.players[asked["player"]],
        thrower=asked["thrower"],
        question=renamed(asked["text"], names),
        dice=" ".join(answer.dice),
        skill=asked["skill"],
        facts=asked["facts"],
        attempt=answer.attempt,
        given=labels.get(answer.given, answer.given),
        answer=labels.get(asked["answer"], asked["answer"]),
        right=answer.right,
    )


def _tally(answers: Iterable[GivenAnswer]) -> State:
    marks = [answer.right for answer in answers]
    return {"asked": len(marks), "right": sum(marks)}


def _facts(answers: list[GivenAnswer]) -> list[State]:
    """Each fact that was asked, the one that most children missed first."""
    by_fact = defaultdict(list)
    for answer in answers:
        for fact in {_larger_first(fact) for fact in answer.facts}:
            by_fact[fact].append(answer)
    rows: list[State] = [
        {
            "fact": fact,
            "asked": len(own),
            "missed": sum(not answer.right for answer in own),
            "children": len({answer.child for answer in own if not answer.right}),
        }
        for fact, own in sorted(by_fact.items())
    ]
    return sorted(rows, key=lambda row: (row["children"], row["missed"]), reverse=True)


def _larger_first(fact: str) -> str:
    """Makes 5 + 6 and 6 + 5 one fact."""
    match fact.split():
        case [a, sign, b] if sign in COMMUTING and int(a) < int(b):
            return f"{b} {sign} {a}"
    return fact
