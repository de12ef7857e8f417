"""Stars, the class's goal, and a lone child's own best."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self

from companion.games.game import Game
from companion.messages import joined, msg, plural
from companion.storage.errors import FromNewerVersion, Unreadable
from companion.storage.games import Record
from companion.storage.store import Store
from companion.table.players import everyone
from companion.table.view import Best, Goal

FIRST_GOALS = (10, 25, 50)
LATER_GOALS_EVERY = 100
GAMES_FOR_BEST = 50


@dataclass(frozen=True)
class Stars:
    all: Counter[str] = field(default_factory=Counter)
    at_the_table: Counter[str] = field(default_factory=Counter)  # a seat's star would tell the room who was wrong
    goal: Goal = field(default_factory=lambda: Goal(stars=0, of=FIRST_GOALS[0]))
    best: Best | None = None

    @classmethod
    def read(cls, store: Store, record: Record) -> Self:
        stars = store.answers.stars(record.id)
        best = _best(store, record, stars.total())
        return cls(stars, store.answers.stars(record.id, seated=False), goal(store, record.class_name), best)


def by_player(game: Game, stars: Counter[str]) -> list[int]:
    if game.teams:  # a team may have the id of another team's member
        own = (everyone(game, [player]) for player in range(len(game.players)))
        members = {member for team in game.teams for member in team}
        return [
            sum(stars[id] for id in ids if id in team or id not in members)
            for ids, team in zip(own, game.teams, strict=True)
        ]
    return [stars[id] for id in game.players]


def goal(store: Store, class_name: str | None) -> Goal:
    stars = store.answers.class_stars(class_name)
    later = (stars // LATER_GOALS_EVERY + 1) * LATER_GOALS_EVERY
    return Goal(stars=stars, of=next((each for each in FIRST_GOALS if stars < each), later))


def _best(store: Store, record: Record, stars: int) -> Best | None:
    """In stars where the child has earned some. Otherwise by the score in a game of rounds, and by throws in a race."""
    game = record.latest.game
    if not game.over or record.hidden or len(game.players) > 1 or not store.children.get(game.players[0]):
        return None
    if stars and (most := store.answers.best(game.players[0], game.about.id, record.id)):
        best = Best(
            text=plural("{count} star", "{count} stars", most), measure="stars", value=most, beaten=stars > most
        )
    elif stars or not (earlier := _finished_alone(store, record)):
        return None
    elif game.options.get("rounds"):
        top = max((each.latest.game for each in earlier), key=lambda each: each.merit(0))
        beaten = game.merit(0) > top.merit(0)
        best = Best(text=game.about.scored(top.scores[0]), measure="score", value=top.scores[0], beaten=beaten)
    else:
        now, *before = (store.games.count_throws_after(each.id, 0) for each in (record, *earlier))
        text = plural("{count} throw", "{count} throws", min(before))
        best = Best(text=text, measure="throws", value=min(before), beaten=now < min(before))
    text = msg("Your best before: {best}", best=best["text"])
    return best | {"text": joined([msg("A new best!"), text]) if best["beaten"] else text}


def _finished_alone(store: Store, record: Record) -> list[Record]:
    """The child's other games with the same options that were played to their end."""
    game, found = record.latest.game, []
    for id in store.games.of_child(game.players[0], game.about.id, GAMES_FOR_BEST):
        with suppress(Unreadable, FromNewerVersion):
            found.append(store.games.record(id))

    def is_whole(other: Game) -> bool:
        return (
            other.over
            and other.last["action"] != "finish"
            and (other.players, other.options) == (game.players, game.options)
        )

    return [each for each in found if each.id != record.id and is_whole(each.latest.game)] if is_whole(game) else []
