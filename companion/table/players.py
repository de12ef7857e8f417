"""Who plays. Turns typed names into the ids that the rules take, and keeps each child's animal.

Everything here may write to the store, so it belongs in the transaction of the change that it is for.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from companion.games.actions import Action
from companion.games.game import Game
from companion.games.names import MAX_CLASS, parse_name, parse_names, unlike
from companion.games.roster import settled_pawns
from companion.messages import Illegal, Name, msg
from companion.storage.children import Children
from companion.storage.games import Record
from companion.storage.spelling import closeness
from companion.table.requests import Latecomer, RenameRequest
from companion.table.robot import is_robot
from companion.table.view import AbsentChild


def settled(children: Children, typed: Game, class_name: str | None, before: Game | None) -> tuple[Game, str | None]:
    """A new game with ids in place of its typed names, and its class.

    A team that has the name of one in the game `before` is the same team, so that its device stays seated.
    """
    names = [name for team in typed.teams or [typed.players] for name in team if not is_robot(name)]
    cast = children.settle(names, (), class_name)
    found = iter(cast.players)
    teams = [[name if is_robot(name) else next(found) for name in team] for team in typed.teams or [typed.players]]
    if not typed.teams:
        return replace(typed, players=teams[0]), cast.class_name
    earlier = [id for id in before.players if id in children.teams()] if before else []
    ids = [
        name if is_robot(name) else _called(children, name, earlier) or children.team_for(name, cast.players)
        for name in typed.players
    ]
    return replace(typed, players=ids, teams=teams), cast.class_name


def with_own_animals(children: Children, game: Game) -> Game:
    """A child who has no animal yet keeps the one that they get here."""
    own = [child.pawn if (child := children.get(id)) else None for id in game.players]
    wanted = [dealt if pawn is None and dealt not in own else pawn for pawn, dealt in zip(own, game.pawns, strict=True)]
    pawns = settled_pawns(wanted)
    for id, pawn in zip(game.players, pawns, strict=True):
        if (child := children.get(id)) and child.pawn is None:
            children.change(id, pawn=pawn)
    return replace(game, pawns=pawns)


def keep_chosen_animals(children: Children, before: Game, after: Game) -> None:
    had = dict(zip(before.players, before.pawns, strict=True))
    for id, pawn in zip(after.players, after.pawns, strict=True):
        if had.get(id, pawn) != pawn and children.get(id):
            children.change(id, pawn=pawn)


def is_placeholder(id: str) -> bool:
    return id.startswith("player-")


def everyone(game: Game, players: Collection[int] | None = None) -> frozenset[str]:
    """The ids of these players and their members. By default, of those who have not left."""
    players = game.present if players is None else players
    return frozenset(id for player in players for id in (game.players[player], *(game.teams and game.teams[player])))


def player_of(game: Game, id: str | None) -> int | None:
    """The player that this child or team is, or is a member of."""
    members = (player for player in game.present if game.teams and id in game.teams[player])
    return next(members, next((player for player in game.present if game.players[player] == id), None))


def absent(children: Children, record: Record, elsewhere: Collection[str]) -> list[AbsentChild]:
    playing = {*everyone(record.latest.game), *elsewhere}
    listed = children.of_class(record.class_name) if record.class_name else []
    return [AbsentChild(id=child.id, name=child.name, pawn=child.pawn) for child in listed if child.id not in playing]


def joining(children: Children, record: Record, asked: Latecomer, elsewhere: Collection[str]) -> Action:
    game, taken = record.latest.game, set(everyone(record.latest.game))

    def child_called(name: str) -> str:
        taken.add(id := children.child_for(name, record.class_name, taken))
        return _free(id, elsewhere)

    value: dict[str, Any] = {} if asked.team is None else {"team": asked.team}
    if asked.child:
        id = _free(asked.child if is_placeholder(asked.child) else children.known(asked.child).id, elsewhere)
    elif gone := _called(children, name := parse_name(asked.name, field="name"), [game.players[p] for p in game.left]):
        id = _free(gone, elsewhere)
    elif asked.members is not None:
        value["members"] = list(map(child_called, parse_names(asked.members, msg("A team"), MAX_CLASS, "members")))
        id = children.team_for(unlike(name, _names(children, game.players)), value["members"])
    else:
        id = child_called(name)
    return Action("join", value | {"id": id, "animal": _animal(children, id)})


def renaming(children: Children, record: Record, asked: RenameRequest, elsewhere: Collection[str]) -> Action:
    """A correction changes the child's row and seats the same id. A hand-over seats another."""
    game, name = record.latest.game, parse_name(asked.name, field="name")
    old = game.name_of(asked.player).id
    if is_robot(old):
        raise Illegal(msg("The robot keeps its name."), "name")
    others = [id for id in game.players if id != old]
    if game.teams:
        new = _renamed_team(children, old, unlike(name, _names(children, others)))
    elif _is_correction(children, old, name, asked.same_child):
        new = old
        children.change(old, name=name)
    elif not is_placeholder(old) and (seated := _called(children, name, others)) and not is_robot(seated):
        new = seated
    else:
        class_name = record.class_name
        if is_placeholder(old):  # the names are only now being typed, so only now can they show a class
            named = [id for id in others if children.get(id)]
            class_name = class_name or children.class_for([name, *_names(children, named)])
        new = _free(children.child_for(name, class_name, others), elsewhere)
    return Action("seat", {"player": asked.player, "id": new, "animal": _animal(children, new)})


def _is_correction(children: Children, id: str, name: str, same_child: bool | None) -> bool:
    if not (child := children.get(id)):
        return False
    if same_child is not None:
        return same_child
    return (children.find(name, child.class_name) or child).id == id and closeness(child.name, name) > 0


def _renamed_team(children: Children, id: str, name: str) -> str:
    """A team that goes by a child's name gets a row of its own, so that the child keeps theirs."""
    if id not in children.teams():
        return children.team_for(name)
    children.change(id, name=name)
    return id


def _names(children: Children, ids: list[str]) -> list[str]:
    return [str(children.name(id)) for id in ids]


def _called(children: Children, name: str, ids: list[str]) -> str | None:
    return next((id for id in ids if str(children.name(id)).casefold() == name.casefold()), None)


def _free(id: str, elsewhere: Collection[str]) -> str:
    if id in elsewhere and not is_placeholder(id):
        raise Illegal(msg("{name} is playing at another table. Move them from there instead.", name=Name(id)), "name")
    return id


def _animal(children: Children, id: str) -> int | None:
    return child.pawn if (child := children.get(id)) else None
