"""What the teacher does to the whole room. Each command is one transaction: every table changes, or none does."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field, structs

from companion.classroom.lesson import MAX_TABLES, Lesson
from companion.classroom.line_ups import LineUp, naming, shared_out
from companion.games.actions import Action
from companion.games.catalogue import DEFAULT_GAME, find_game
from companion.games.names import MAX_PLAYERS, distinct, parse_name
from companion.messages import Illegal, Malformed, Name, Wording, listed, msg, quoted
from companion.storage.lessons import Group

Robots = Annotated[int, Meta(ge=0, le=MAX_PLAYERS - 1)]
Names = Annotated[list[str], Meta(min_length=1, max_length=MAX_PLAYERS)]


class NewGroup(Struct, forbid_unknown_fields=True):
    """What it leaves out is as for all the groups. Another game has its usual options."""

    players: Names
    game: str | None = None
    options: dict[str, Any] | None = None
    robots: Robots | None = None


class NewTables(Struct, forbid_unknown_fields=True):
    groups: Annotated[list[Names | NewGroup], Meta(min_length=1)]
    game: str | None = None
    options: dict[str, Any] | None = None
    robots: Robots = 0
    names: list[str] | None = None
    class_name: str | None = field(default=None, name="class")
    think_first: bool | None = None


class NextAtTables(Struct, forbid_unknown_fields=True):
    game: str | None = None
    options: dict[str, Any] | None = None
    robots: Robots | None = None
    table: str | None = None  # None for every table


class AddChild(Struct, forbid_unknown_fields=True):
    name: str
    to: str


class MoveChild(Struct, forbid_unknown_fields=True):
    name: str
    source: str = field(name="from")
    to: str


class RoomCommand(Struct, forbid_unknown_fields=True):
    paused: bool | None = None
    think_first: bool | None = None
    last_round: Literal[True] | None = None
    next_game: Literal[True] | NextAtTables | None = None
    add: AddChild | None = None
    move: MoveChild | None = None


class Teacher:
    """`language` is that in which the teacher typed."""

    def __init__(self, lesson: Lesson, language: str) -> None:
        self._lesson, self._tables, self._children = lesson, lesson.tables, lesson.store.children
        self._language = language

    def open_tables(self, asked: NewTables, other_codes: Sequence[str]) -> None:
        groups = [group if isinstance(group, NewGroup) else NewGroup(group) for group in asked.groups]
        names = _tables_names(asked)
        typed = [[parse_name(name, field="groups") for name in group.players] for group in groups]
        everyone = [name for players in typed for name in players]
        class_name = None if asked.class_name is None else parse_name(asked.class_name, msg("A class's name"), "class")
        with self._lesson.changing():
            cast = self._children.settle(everyone, [], class_name)
            ids = iter(cast.players)
            for table, group in zip(self._lesson.arrange(names, cast.class_name, other_codes), groups, strict=True):
                self._start(table, _line_up(asked, group, [next(ids) for _ in group.players]))
                if asked.think_first is not None:
                    self._tables[table.id].command({"think_first": asked.think_first})

    def command(self, asked: RoomCommand) -> None:
        given = {name: value for name, value in structs.asdict(asked).items() if value is not None}
        if len(given) != 1:
            raise Malformed(msg("Send exactly one of {commands}.", commands=listed(asked.__struct_fields__, "or")))
        with self._lesson.changing():
            if not self._lesson:
                raise Illegal(msg("No tables are open."))
            if asked.next_game:
                self._next_game(NextAtTables() if asked.next_game is True else asked.next_game)
            elif asked.add:
                self._add(asked.add)
            elif asked.move:
                self._move(asked.move)
            else:
                for group in self._lesson.groups:
                    self._tables[group.id].command({"show_me": False})  # an example would refuse the rest
                    if asked.last_round:
                        self._tables[group.id].wind_up()
                    else:
                        self._tables[group.id].command(given)

    def _next_game(self, asked: NextAtTables) -> None:
        chosen = asked.game and find_game(asked.game).about.id
        line_ups = {}
        for group in [self._lesson.named(asked.table)] if asked.table else self._lesson.groups:
            if record := self._tables[group.id].record:
                old = LineUp.of(record.latest.game)
                saved = [id for id in old.children if self._children.get(id) or id.startswith("player-")]  # not deleted
                order = sorted(saved, key=lambda id: id == record.latest.game.players[0])
                robots = old.robots if asked.robots is None else asked.robots
                line_ups[group] = replace(
                    old, game=chosen or old.game, children=order, robots=robots, options=asked.options
                )
        playing = shared_out({group: line_up for group, line_up in line_ups.items() if line_up.children})
        for group in line_ups:
            if group in playing:
                self._start(group, playing[group])
            else:
                self._lesson.empty(group.id)

    def _add(self, asked: AddChild) -> None:
        """The name of an absent child means that child. A name that is playing already means a namesake."""
        name, to = parse_name(asked.name, field="name"), self._lesson.named(asked.to)
        self._join(to, self._children.child_for(name, self._lesson.class_name, self._lesson.playing()))

    def _move(self, asked: MoveChild) -> None:
        name, old, new = parse_name(asked.name, field="name"), *map(self._lesson.named, (asked.source, asked.to))
        wording, record = Wording(self._language, self._children.name), self._tables[old.id].record
        there = LineUp.of(record.latest.game).children if record else []
        if not (child := next((id for id in there if wording.say(Name(id)) == name), None)):
            raise Illegal(msg("{table} has nobody called {name}.", table=old.name, name=quoted(name)), "name")
        if old == new:
            raise Illegal(msg("{name} is at {table} already.", name=Name(child), table=old.name), "to")
        self._leave(old, child)
        self._join(new, child)

    def _leave(self, group: Group, child: str) -> None:
        """Robots make up the number, if too few are left for the game."""
        record = self._tables[group.id].record
        assert record
        game, line_up = record.latest.game, LineUp.of(record.latest.game)
        rest, player = (
            replace(line_up, children=[id for id in line_up.children if id != child]),
            game.players.index(child),
        )
        if not rest.children:
            return self._lesson.empty(group.id)
        if record.hidden:
            raise _asking(group)
        # A game that cannot go on is left unfinished, because leaving it would crown whoever stays.
        if game.over or rest.missing or (len(game.present) == 2 and game.after(Action("leave", player)).over):
            self._start(group, replace(rest, robots=rest.robots + rest.missing))
        else:
            self._act(group, {"leave": player})

    def _join(self, group: Group, child: str) -> None:
        """After a win, the new group starts a new game."""
        record = self._tables[group.id].record
        if record and not record.latest.game.over:
            return self._act(group, {"join": {"child": child}})
        if record and record.hidden:
            raise _asking(group)
        line_up = LineUp.of(record.latest.game) if record else LineUp(DEFAULT_GAME, [])
        self._start(group, replace(line_up, children=[*line_up.children, child]))

    def _start(self, group: Group, line_up: LineUp) -> None:
        with naming(group):
            self._tables[group.id].begin(line_up.new_game(self._children, self._language), self._lesson.class_name)

    def _act(self, group: Group, action: dict[str, object]) -> None:
        with naming(group):
            self._tables[group.id].command({"show_me": False})
            self._tables[group.id].command({"act": action})


def _tables_names(asked: NewTables) -> Sequence[str | None]:
    if len(asked.groups) > MAX_TABLES:
        too_many = msg(
            "At most {most} tables can be open, and that is {given}. Make the groups larger.",
            most=MAX_TABLES,
            given=len(asked.groups),
        )
        raise Malformed(too_many, "groups")
    if asked.names is None:
        return [None] * len(asked.groups)
    if len(asked.names) != len(asked.groups):
        raise Malformed(msg("Give one name for each group."), "names")
    return distinct(parse_name(name, field="names") for name in asked.names)


def _line_up(asked: NewTables, group: NewGroup, children: list[str]) -> LineUp:
    if not (name := group.game or asked.game):
        raise Malformed(msg("The field {name} is missing.", name=quoted("game")), "game")
    kind, options = find_game(name), group.options
    if options is None and (asked.game is None or find_game(asked.game) is kind):
        options = asked.options
    return LineUp(kind.about.id, children, asked.robots if group.robots is None else group.robots, options)


def _asking(group: Group) -> Illegal:
    return Illegal(msg("{table} is in the middle of a question. Try again once it is answered.", table=group.name))
