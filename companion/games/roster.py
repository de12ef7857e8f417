"""Who is in a game: their names, teams and pawns, and who has come or gone. It knows nothing of dice or scores."""

from dataclasses import dataclass, field

from companion.games.errors import Illegal, Malformed
from companion.games.names import MAX_CLASS, MAX_PLAYERS, unlike


@dataclass
class Roster:
    """Each method that changes it returns a sentence that says what happened."""

    players: list[str]
    teams: list[list[str]] = field(default_factory=list)
    pawns: list[int] = field(default_factory=list)  # each player's animal
    turns: list[int] = field(default_factory=list)  # how many each player has had
    passed: list[int] = field(default_factory=list)  # how far each team's thrower is ahead of its count of turns
    skips: list[int] = field(default_factory=list)  # the turns that each player has missed since last throwing
    left: list[int] = field(default_factory=list)

    def __post_init__(self) -> None:
        """Fills in what a new game, or one saved by an earlier release, does not have."""
        size = len(self.players)
        self.pawns = self.pawns or list(range(size))
        self.turns, self.passed, self.skips = (each or [0] * size for each in (self.turns, self.passed, self.skips))

    @property
    def present(self) -> list[int]:
        return [player for player in range(len(self.players)) if player not in self.left]

    def name_of(self, player: int) -> str:
        if player >= len(self.players):
            raise Malformed(f"There is no player {player}: they are numbered from 0 to {len(self.players) - 1}.")
        return self.players[player]

    def next_member(self, team: int) -> str:
        """The one who throws in the team's present or next turn."""
        members = self.teams[team]
        return members[(self.turns[team] + self.passed[team]) % len(members)]

    def rename(self, player: int, name: str) -> str:
        old = self.players[player]
        self.players[player] = unlike(name, self.players[:player] + self.players[player + 1 :])
        return f"{old} is now {self.players[player]}"

    def choose_pawn(self, player: int, animal: int) -> str:
        self.pawns = [self.pawns[player] if pawn == animal else pawn for pawn in self.pawns]
        self.pawns[player] = animal
        return f"{self.players[player]} has a new pawn"

    def pass_thrower(self, team: int) -> str:
        if not self.teams or len(self.teams[team]) == 1:
            raise Illegal(f"Nobody else can throw for {self.players[team]}. Skip the turn instead.")
        absent = self.next_member(team)
        self.passed[team] += 1
        return f"{self.next_member(team)} throws instead of {absent}"

    def leave(self, player: int) -> str:
        name = self.players[player]
        if player in self.left:
            raise Illegal(f"{name} has already left.")
        if self.present == [player]:
            raise Illegal(f"{name} is the only player left. Finish the game instead.")
        self.left.append(player)
        return f"{name} has left the game"

    def come_back(self, player: int) -> str:
        self.left.remove(player)
        self.skips[player] = 0
        return f"{self.players[player]} is back in the game"

    def add_player(self, name: str, members: list[str] | None) -> str:
        if len(self.players) == MAX_PLAYERS:
            raise Illegal(f"A game can have at most {MAX_PLAYERS} players.")
        if self.teams:
            self._check_room(len(members or [name]))
            self.teams.append(list(members or [name]))
        elif members:
            raise Illegal("This game is not played in teams, so a latecomer joins alone.")
        self.players.append(unlike(name, self.players))
        self.pawns.append(min(set(range(MAX_PLAYERS)) - set(self.pawns)))
        for counts in (self.turns, self.passed, self.skips):
            counts.append(0)
        return f"{self.players[-1]} joins the game"

    def add_member(self, team: int, name: str) -> str:
        if not self.teams:
            raise Illegal("This game is not played in teams, so a latecomer joins alone.")
        if team in self.left:
            raise Illegal(f"{self.players[team]} has left the game.")
        self._check_room(1)
        members, due = self.teams[team], self.next_member(team)
        members.append(unlike(name, members))
        self.passed[team] = (members.index(due) - self.turns[team]) % len(members)  # the same member is still due
        return f"{members[-1]} joins {self.players[team]}"

    def _check_room(self, more: int) -> None:
        if sum(map(len, self.teams)) + more > MAX_CLASS:
            raise Illegal(f"The teams can have at most {MAX_CLASS} members in all.")
