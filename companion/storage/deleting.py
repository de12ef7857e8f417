"""Deletes games and children for good, so that the data folder keeps no trace of a name."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial

from companion.messages import msg
from companion.storage.children import Child
from companion.storage.connection import explained
from companion.storage.errors import NotSaved
from companion.storage.lessons import Lessons
from companion.storage.store import Store


def delete_games(store: Store, id: str | None) -> None:
    """One game, or all of them with the last names used. Guests and teams that have no other game go too."""
    with _deleting(store):
        players = store.games.players(id) if id else [*store.children.teams(), *(c.id for c in store.children.all())]
        store.games.delete(id)
        if id is None:
            store.settings.set("last", None)
            _delete_damaged_files(store)
        _erase(store, _unused(store, players))


def delete_children(store: Store, ids: Collection[str]) -> int:
    """With their answers. Their games stay whole, with "Someone" in their seats. Returns how many games those are."""
    with _deleting(store):
        games: set[str] = set()
        teams: set[str] = set()
        for child in map(store.children.known, ids):
            own = store.games.ids_with(child.id)
            store.answers.delete(child.id, own)
            games.update(own)
            teams.update(_teams_named_after(store, child, own))
            Lessons(store.database).unname_tables(child.class_name, partial(_has_word, word=child.name.split()[0]))
        _erase(store, {*ids, *teams})
        _delete_damaged_files(store)
    return len(games)


@contextmanager
def _deleting(store: Store) -> Iterator[None]:
    if store.database.folder and not store.database.saving:
        raise NotSaved(
            msg(
                "Nothing can be deleted while nothing is being saved: it would be back at the next start. "
                "Put the disk right, start Dice Companion again, and then delete it."
            )
        )
    with store.database.transaction():
        yield


def _erase(store: Store, ids: set[str]) -> None:
    store.children.erase(ids)
    for id in ids:
        store.database.run("DELETE FROM seats WHERE player = ?", id)
    if ids & _last_used(store):
        store.settings.set("last", None)


def _last_used(store: Store) -> set[str]:
    last = store.settings.get("last")
    return {id for some in (last["players"], *last["teams"]) for id in some} if last else set()


def _unused(store: Store, players: Collection[str]) -> set[str]:
    """Those who are in no game, in no class, and not among the last names used."""
    kept = {child.id for child in store.children.all() if child.listed} | _last_used(store)
    kept.update(id for name in store.classes.names() for id in store.classes.arrangement(name).team_names)
    return {id for id in players if id not in kept and not store.games.ids_with(id)}


def _teams_named_after(store: Store, child: Child, games: list[str]) -> Iterator[str]:
    """Such as "Ada's team". Another class's may be named after another Ada, and is left alone."""
    near = {player for game in games for player in store.games.players(game)} | _last_used(store)
    near.update(store.classes.arrangement(child.class_name or "").team_names)
    saved = {id for name in store.classes.names() for id in store.classes.arrangement(name).team_names}
    for id, name in store.children.teams().items():
        if id in near and _has_word(name, child.name.split()[0]):
            yield id
        elif _has_word(name, child.name):
            classes = store.games.classes_with(id)
            if child.class_name in classes or not (classes or id in saved):
                yield id


def _has_word(text: str, word: str) -> bool:
    """Chinese and Japanese put no spaces between words, so only Latin letters can hide one."""
    return bool(re.search(rf"(?<![a-z]){re.escape(word)}s?(?![a-z])", text, re.IGNORECASE))


def _delete_damaged_files(store: Store) -> None:
    """Names cannot be taken out of a file that cannot be read. What could be read from it has been carried over."""
    with explained():
        for path in store.database.damaged_files():
            path.unlink()
