"""Who is in a game: their ids, teams and pawns, and who has come or gone. It knows nothing of names, dice or scores."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from companion.games.names import MAX_CLASS, MAX_PLAYERS
from companion.messages import Illegal, Malformed, Name, Text, listed, msg, plural

MOST_NAMED = 3
NO_TEAMS = msg("This game is not played in teams, so a latecomer joins alone.")


def settled_pawns(wanted: Sequence[int | None]) -> list[int]:
    """The first to want an animal has it, and the rest get free ones."""
    free = (animal for animal in range(MAX_PLAYERS) if animal not in wanted)
    return [next(free) if animal is None or animal in wanted[:at] else animal for at, animal in enumerate(wanted)]


@dataclass
class Roster:
    """Each method that changes it returns a sentence that says what happened."""

    players: list[str]  # ids
    teams: list[list[str]] = field(default_factory=list)
    pawns: list[int] = field(default_factory=list)  # each player's animal
    turns: list[int] = field(default_factory=list)  # how many each player has had
    passed: list[int] = field(default_factory=list)  # how far each team's thrower is ahead of its count of turns
    skips: list[int] = field(default_factory=list)  # the turns that each player has missed since last throwing
    left: list[int] = field(default_factory=list)

    def __post_init__(self) -> None:
        size = len(self.players)
        self.pawns = self.pawns or list(range(size))
        self.turns, self.passed, self.skips = (each or [0] * size for each in (self.turns, self.passed, self.skips))

    @property
    def present(self) -> list[int]:
        return [player for player in range(len(self.players)) if player not in self.left]

    def name_of(self, player: int) -> Name:
        if player >= len(self.players):
            last = len(self.players) - 1
            raise Malformed(
                msg("There is no player {player}: they are numbered from 0 to {last}.", player=player, last=last)
            )
        return Name(self.players[player])

    def names_of(self, players: Iterable[int]) -> Text:
        return listed(map(self.name_of, players))

    def few_names(self, players: Sequence[int]) -> Text:
        """Or how many there are, when naming them all would take too long."""
        if len(players) <= MOST_NAMED:
            return self.names_of(players)
        return plural("{count} player", "{count} players", len(players))

    def next_member(self, team: int) -> str:
        """The one who throws in the team's present or next turn."""
        members = self.teams[team]
        return members[(self.turns[team] + self.passed[team]) % len(members)]

    def seat(self, player: int, id: str, animal: int | None = None) -> Text:
        """Somebody who has another seat swaps with this one. The seat's own id marks a corrected name."""
        old, new = self.name_of(player), Name(id)
        if id == old.id:
            return msg("The name is now {name}", name=new)
        if id in self.players:
            other = self.players.index(id)
            self.players[player], self.players[other] = id, old.id
            self.choose_pawn(player, self.pawns[other])
            return msg("{one} and {other} swap places", one=new, other=old)
        self.players[player] = id
        if animal is not None and animal not in self.pawns:
            self.pawns[player] = animal
        return msg("{new} plays instead of {old}", new=new, old=old)

    def choose_pawn(self, player: int, animal: int) -> Text:
        self.pawns = [self.pawns[player] if pawn == animal else pawn for pawn in self.pawns]
        self.pawns[player] = animal
        return msg("{name} has a new animal", name=self.name_of(player))

    def pass_thrower(self, team: int) -> Text:
        if not self.teams or len(self.teams[team]) == 1:
            raise Illegal(msg("Nobody else can throw for {name}. Skip the turn instead.", name=self.name_of(team)))
        absent = self.next_member(team)
        self.passed[team] += 1
        return msg("{new} throws instead of {old}", new=Name(self.next_member(team)), old=Name(absent))

    def leave(self, player: int) -> Text:
        name = self.name_of(player)
        if player in self.left:
            raise Illegal(msg("{name} has already left.", name=name))
        if self.present == [player]:
            raise Illegal(msg("{name} is the only player left. Finish the game instead.", name=name))
        self.left.append(player)
        return msg("{name} has left the game", name=name)

    def come_back(self, player: int) -> Text:
        if player not in self.left:
            raise _already_playing(self.players[player])
        self.left.remove(player)
        self.skips[player] = 0
        return msg("{name} is back in the game", name=self.name_of(player))

    def add_player(self, id: str, members: list[str] | None, animal: int | None) -> Text:
        if self.teams:
            self._check_new_members(members or [id])
            self.teams.append(list(members or [id]))
        elif members:
            raise Illegal(NO_TEAMS)
        self.players.append(id)
        self.pawns = settled_pawns([*self.pawns, animal])
        for counts in (self.turns, self.passed, self.skips):
            counts.append(0)
        return msg("{name} joins the game", name=Name(id))

    def add_member(self, team: int, id: str) -> Text:
        if not self.teams:
            raise Illegal(NO_TEAMS)
        if team in self.left:
            raise Illegal(msg("{name} has left the game.", name=self.name_of(team)))
        self._check_new_members([id])
        members, due = self.teams[team], self.next_member(team)
        members.append(id)
        self.passed[team] = (members.index(due) - self.turns[team]) % len(members)  # the same member is still due
        return msg("{name} joins {team}", name=Name(id), team=self.name_of(team))

    def _check_new_members(self, ids: list[str]) -> None:
        if sum(map(len, self.teams)) + len(ids) > MAX_CLASS:
            raise Illegal(msg("The teams can have at most {most} members in all.", most=MAX_CLASS))
        for id in ids:
            if any(id in self.teams[team] for team in self.present):
                raise _already_playing(id)


def _already_playing(id: str) -> Illegal:
    return Illegal(msg("{name} is already in this game.", name=Name(id)))
