"""Who needs help with what. Only first tries count."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, TypedDict

from msgspec import Meta

from companion.games.names import MAX_PLAYERS
from companion.games.questions import SKILL_NAMES, Level
from companion.messages import Words
from companion.reports.selection import Selection
from companion.storage.answers import Tally, facts_in
from companion.storage.children import Child
from companion.storage.store import Reader

COMMUTING = ("+", "×")
InClass = TypedDict("InClass", {"class": str | None})


class Marks(TypedDict):
    asked: int
    right: int


class FactMarks(TypedDict):
    fact: Annotated[str, Meta(description="Such as `6 + 5`. A sum or product has its larger number first.")]
    asked: int
    missed: int
    children: Annotated[int, Meta(description="How many children missed it.")]


class ChildMarks(Marks, InClass):
    id: str
    name: Words
    pawn: int | None
    level: Level
    former: Annotated[bool, Meta(description="No longer on the class's list.")]
    skills: dict[str, Marks]
    missed: list[FactMarks]


class ClassReport(Marks):
    skills: Annotated[list[str], Meta(description="The one most asked first.")]
    skill_names: dict[str, Words]
    children: Annotated[list[ChildMarks], Meta(description="The lowest share first, and those with no answer last.")]
    facts: Annotated[list[FactMarks], Meta(description="The one that most children missed first.")]


def class_report(saved: Reader, selection: Selection) -> ClassReport:
    """A class's children, or with no class everyone who has answered."""
    if selection.class_name is None:
        listed, others = [], [*saved.children.all(), *(Child(f"player-{n + 1}", "") for n in range(MAX_PLAYERS))]
    else:
        listed = saved.classes.known(selection.class_name)
        others = [child for child in saved.children.with_guests(selection.class_name) if not child.listed]
    rows, facts = [], Facts()
    for child in (*listed, *others):
        row = child_marks(saved, child, selection, facts)
        if row["asked"] or child in listed:
            rows.append(row)
    rows.sort(key=lambda row: row["right"] / row["asked"] if row["asked"] else 2)
    asked: Counter[str] = Counter()
    for row in rows:
        asked.update({skill: marks["asked"] for skill, marks in row["skills"].items()})
    skills = [skill for skill, _ in asked.most_common()]
    for row in rows:
        row["skills"] = {skill: row["skills"].get(skill, Marks(asked=0, right=0)) for skill in skills}
    return {
        "asked": asked.total(),
        "right": sum(row["right"] for row in rows),
        "skills": skills,
        "skill_names": skill_names(skills),
        "children": rows,
        "facts": facts.rows(facts.asked),
    }


class Facts:
    """How often each fact was asked and missed, and by how many children."""

    def __init__(self) -> None:
        self.asked: Counter[str] = Counter()
        self.missed: Counter[str] = Counter()
        self.children: Counter[str] = Counter()

    def add_child(self, tallies: list[Tally]) -> None:
        missed: Counter[str] = Counter()
        for tally in tallies:
            for fact in _facts(tally.facts):
                self.asked[fact] += tally.times
            for fact in _facts(tally.missed):
                missed[fact] += tally.times
        self.missed.update(missed)
        self.children.update(missed.keys())

    def add(self, other: "Facts") -> None:
        self.asked.update(other.asked)
        self.missed.update(other.missed)
        self.children.update(other.children)

    def rows(self, facts: Iterable[str]) -> list[FactMarks]:
        worst_first = sorted(facts, key=lambda fact: (-self.children[fact], -self.missed[fact], fact))
        return [
            {"fact": fact, "asked": self.asked[fact], "missed": self.missed[fact], "children": self.children[fact]}
            for fact in worst_first
        ]


def child_marks(saved: Reader, child: Child, selection: Selection, everyones: Facts | None = None) -> ChildMarks:
    """Also adds the child's facts to `everyones`."""
    tallies, facts = saved.answers.tallies(child.id, selection.since, selection.until), Facts()
    facts.add_child(tallies)
    if everyones:
        everyones.add(facts)
    skills: dict[str, Marks] = {}
    for tally in tallies:
        marks = skills.setdefault(tally.skill, Marks(asked=0, right=0))
        marks["asked"] += tally.times
        marks["right"] += tally.times * tally.right
    return {
        "id": child.id,
        "name": saved.children.name(child.id),
        "class": child.class_name if child.listed or child.former else None,
        "pawn": child.pawn,
        "level": child.level,
        "former": child.former,
        "asked": sum(marks["asked"] for marks in skills.values()),
        "right": sum(marks["right"] for marks in skills.values()),
        "skills": skills,
        "missed": facts.rows(facts.missed),
    }


def skill_names(skills: Iterable[str]) -> dict[str, Words]:
    return {skill: SKILL_NAMES.get(skill, skill) for skill in skills}


@lru_cache(maxsize=20_000)
def _facts(column: str) -> frozenset[str]:
    return frozenset(map(_larger_first, facts_in(column)))


def _larger_first(fact: str) -> str:
    """Makes 5 + 6 and 6 + 5 one fact."""
    match fact.split():
        case [a, sign, b] if sign in COMMUTING and a.isdecimal() and b.isdecimal() and int(a) < int(b):
            return f"{b} {sign} {a}"
    return fact
