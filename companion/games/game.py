"""What all games share: turns, rounds and endings, and the hooks that a game fills in."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

from companion.games import pieces
from companion.games.about import About
from companion.games.actions import Action
from companion.games.comebacks import find_comeback
from companion.games.errors import Illegal
from companion.games.moves import Move
from companion.games.options import Options
from companion.games.pieces import Piece
from companion.games.questions import Question
from companion.games.report import Report, new_report
from companion.games.roster import Roster
from companion.games.words import count, dice_count, listed, sentence


@dataclass
class Game(Roster):
    """A game at one moment. Its fields, and those that a subclass adds, hold only what JSON can."""

    about: ClassVar[About]
    moves: ClassVar[tuple[Move, ...]] = ()  # each is played by the method of the same name

    options: Options = field(default_factory=dict)
    scores: list[int] = field(default_factory=list)
    trailed: list[int] = field(default_factory=list)  # each player's widest gap to the lead since last holding it
    turn: int = 0
    starter: int = 0
    round: int = 1
    last_round: bool = False
    over: bool = False
    winners: list[int] = field(default_factory=list)
    last: Report = field(default_factory=new_report)

    # A game must write the first three hooks, and overrides whichever others it needs.

    def how_to_play(self) -> list[str]:
        """The steps, for this game's options."""
        raise NotImplementedError

    def example(self) -> list[Action]:
        """A few actions from the start that show the game, legal with these options. The engine words them."""
        raise NotImplementedError

    def roll(self, dice: list[int]) -> None:
        """Plays the right number of dice for the player in turn: scores, calls `tell`, and perhaps `end_turn`."""
        raise NotImplementedError

    def set_up(self) -> None:
        """Refuses options that make no sense together, and lays out the start."""

    def set_up_latecomer(self, player: int) -> None:
        """Lays out the start for one more player, who has a score of 0 and the default of each per-player option."""

    def rulings(self) -> list[str]:
        """What the steps leave open, for this game's options."""
        return []

    def camera_rulings(self) -> list[str]:
        """Those that matter only under a camera, and so are left off paper."""
        return []

    def dice_to_throw(self) -> int:
        return self.options.get("dice", 2)

    def other_counts(self) -> list[int]:
        """Other numbers of dice that are a legal throw under the camera, once `implied_choices` are made."""
        return []

    def kept(self) -> list[int]:
        return []

    def instruction(self) -> str:
        return f"Throw {dice_count(self.dice)}"

    def choices(self) -> list[Action]:
        """What the player may do instead of throwing."""
        return []

    def label(self, choice: Action) -> str:
        """What the button for one of the choices says."""
        return choice.kind.capitalize()

    def pending_choice(self) -> Action | None:
        """A choice that must be made before the next throw, as the game suggests it."""
        return None

    def adjusted_choice(self, value: object) -> Action:
        """The pending choice as a player has changed it, before it is made. It need not be legal yet."""
        raise NotImplementedError

    def implied_choices(self, dice: list[int], stayed: Sequence[int], adjusted: Action | None) -> list[Action]:
        """The choices that throwing these dice makes first. `stayed` are the last throw's dice left on the surface."""
        choice = adjusted if adjusted and self.allows(adjusted) else self.pending_choice()
        return [choice] if choice else []

    def advice(self) -> Action | None:
        """The choice that a sensible player would make now, or None to throw."""
        return None

    def is_thrown_together(self) -> bool:
        """Whether two players throw at once in this game."""
        return False

    def throws_at_once(self) -> int:
        """How many players' throws the table waits for together."""
        return 1

    def view(self) -> list[Piece]:
        return [pieces.bars(self.scores, self.target)]

    def shares(self) -> list[float]:
        """How far along each player is, from 0 to 1: the length of their bar."""
        if rounds := self.options.get("rounds"):  # the leader is as far along as the rounds are
            played = 1 if self.over else self.round / rounds
            return [played * score / max(1, *self.scores) for score in self.scores]
        return [score / (self.target or max(1, sum(self.scores))) for score in self.scores]

    def extras(self) -> dict[str, Any]:
        """Fields that this game adds to the published state."""
        return {}

    def is_out(self, player: int) -> bool:
        return False

    def merit(self, player: int) -> int:
        """What players are ranked by: more is better."""
        return self.scores[player]

    def ranked(self) -> list[int]:
        """Those who have a place in the standings, and may win."""
        return self.present

    def wide_gap(self) -> int:
        """How far behind a player must have been for taking the lead to be a comeback."""
        return max(3, (self.target or 40) // 4)

    def clear_turn(self) -> None:
        """Forgets whatever belonged to the turn that has just ended."""

    def settle_round(self) -> None:
        """Called when everyone has had their turn."""

    def is_decided(self) -> bool:
        """Whether the game is over for a reason other than its target or its rounds."""
        return len(self.playing) < self.about.min_players

    def why_it_ended(self) -> str:
        """A sentence, where the scores do not make it plain."""
        return ""

    # What can be asked of any game.

    @property
    def dice(self) -> int:
        return 0 if self.over else self.dice_to_throw()

    @property
    def target(self) -> int | None:
        return self.options.get("target")

    @property
    def name(self) -> str:
        return self.players[self.turn]

    @property
    def thrower(self) -> str | None:
        """The member of the team in turn who holds the dice."""
        return self.next_member(self.turn) if self.teams and not self.over else None

    @property
    def playing(self) -> list[int]:
        return [player for player in self.present if not self.is_out(player)]

    @property
    def is_last_round(self) -> bool:
        return self.last_round or self.round == self.options.get("rounds")

    def dice_wanted(self) -> int:
        """How many dice the next throw at the table has. It may first make the pending choice."""
        game = self.after(choice) if (choice := self.pending_choice()) else self
        return game.dice * game.throws_at_once()

    def move(self, name: str) -> Move | None:
        return next((move for move in self.moves if move.name == name), None)

    def closing_choice(self) -> Action | None:
        """The choice on offer that ends the turn."""
        return next((c for c in self.choices() if (move := self.move(c.kind)) and move.ends_turn), None)

    def allows(self, action: Action) -> bool:
        try:
            self.after(action)
        except Illegal:
            return False
        return True

    def for_player(self, option: str, player: int) -> Any:
        value = self.options[option]
        return value[player] if isinstance(value, list) else value

    def merits(self) -> dict[int, int]:
        return {player: self.merit(player) for player in self.ranked()}

    def leaders(self) -> list[int]:
        merits = self.merits()
        best = max(merits.values())
        return [player for player, merit in merits.items() if merit == best]

    def announcement(self) -> str:
        names = listed(self.players[winner] for winner in self.winners)
        return f"{names} wins!" if len(self.winners) == 1 else f"{names} share the win!"

    def prompt(self) -> str:
        return f"{self.why_it_ended()} {self.announcement()}".lstrip() if self.over else self.instruction()

    def how_to_win(self) -> str:
        """The last step of a race to a target, or of a game of rounds."""
        if self.target is None:
            return f"After {count(self.options['rounds'], 'round')}, the highest total wins."
        if self.options.get("finish_round", True):
            return f"When someone reaches {self.target}, finish the round. Then the highest score wins."
        return f"The first to reach {self.target} wins."

    def after(self, action: Action) -> Self:
        """The game as it would be after the action. This one is left as it is."""
        game = deepcopy(self)
        game.play(action)
        before, now = self.merits(), game.merits()
        if now != before and (player := find_comeback(game.trailed, before, now, game.wide_gap())) is not None:
            game.celebrate("comeback", player, f"What a comeback by {game.players[player]}!")
        return game

    def play(self, action: Action) -> None:
        """Changes this game in place and looks for no comeback: for simulations. Everything else uses `after`."""
        if self.over and action.kind not in ("rename", "pawn"):
            raise Illegal("The game is over. Undo, or start a rematch.")
        self.last = new_report(action.kind, self.turn, self.name, self.thrower)
        match action.kind:
            case "roll":
                self._throw(action.value)
            case "skip":
                self.tell(f"{self.name} misses this turn")
                self.skips[self.turn] += 1
                self.end_turn()
            case "rename":
                self.tell(self.rename(self._single_out(action.value["player"]), action.value["name"]))
            case "pawn":
                self.tell(self.choose_pawn(self._single_out(action.value["player"]), action.value["animal"]))
            case "pass_thrower":
                self.tell(self.pass_thrower(self.turn))
            case "join":
                self._join(**action.value)
            case "leave":
                self._leave(action.value)
            case "last_round":
                self._call_last_round()
            case "finish":
                self.tell("The game stops here")
                self.finish()
            case name if self.move(name):
                getattr(self, name)(action.value)
            case name:
                raise Illegal(f"There is nothing to {name.replace('_', ' ')} in {self.about.name}.")

    # What a game's hooks call.

    def tell(self, result: str, *working: str, question: Question | None = None) -> None:
        self.last.update({"result": result, "working": list(working)})
        if question:
            self.last.update({"question": question.text, "ask": question.ask()})

    def celebrate(self, kind: str, player: int, text: str) -> None:
        self.last["fuss"].append({"kind": kind, "player": player, "text": text})

    def score(self, points: int, *working: str, question: Question | None = None) -> None:
        """Adds to the score of the player in turn, and ends the turn."""
        self.scores[self.turn] += points
        self.tell(f"Score {points}" if points else "No score", *working, question=question)
        self.end_turn()

    def wipe(self, *working: str, question: Question) -> None:
        """Takes the score of the player in turn back to 0, and ends the turn."""
        if lost := self.scores[self.turn]:
            self.celebrate("wipe", self.turn, f"{self.name} loses {count(lost, 'point')}!")
        self.scores[self.turn] = 0
        self.tell("Back to 0", *working, question=question)
        self.end_turn()

    def end_turn(self) -> None:
        self.turns[self.turn] += 1
        self.clear_turn()
        if self.target is not None and self.scores[self.turn] >= self.target and self.turn not in self.left:
            if not self.options.get("finish_round", True):
                return self.finish()
            self.last_round = True
        following = next(self.still_to_play(), None)
        if following is None:
            self.settle_round()
            if self.is_last_round or self.is_decided():
                return self.finish()
            self.round += 1
            self.turn = min(self.playing, key=self._seat)
        elif self.is_decided():
            self.finish()
        else:
            self.turn = following

    def still_to_play(self) -> Iterator[int]:
        """Those whose turn in this round comes after the present one, in order."""
        seats = len(self.players)
        later = ((self.starter + seat) % seats for seat in range(self._seat(self.turn) + 1, seats))
        return (player for player in later if player not in self.left and not self.is_out(player))

    def still_to_throw(self) -> list[int]:
        """The player in turn, and those after them in this round."""
        return [] if self.over else [self.turn, *self.still_to_play()]

    def finish(self) -> None:
        self.clear_turn()
        self.over, self.winners = True, self.leaders()
        if why := self.why_it_ended():
            self.last["result"] = f"{sentence(self.last['result'])} {why}"
        self.celebrate("win", self.winners[0], self.announcement())

    def _seat(self, player: int) -> int:
        return (player - self.starter) % len(self.players)

    def _throw(self, dice: list[int]) -> None:
        if not self.dice:
            raise Illegal(f"It is not time to throw. {self.instruction()}.")
        if len(dice) != self.dice:
            raise Illegal(f"This throw needs {dice_count(self.dice)}, not {len(dice)}.")
        self.last["dice"] = list(dice)
        self.skips[self.turn] = 0
        self.roll(list(dice))

    def _single_out(self, player: int) -> int:
        """Makes the report one about this player."""
        self.last.update({"name": self.name_of(player), "player": player, "thrower": None})
        return player

    def _join(self, name: str, members: list[str] | None = None, team: int | None = None) -> None:
        if team is not None:
            return self.tell(self.add_member(self._single_out(team), name))
        for player in self.left:
            if self.players[player].casefold() == name.casefold():
                return self.tell(self.come_back(self._single_out(player)))
        self.tell(self.add_player(name, members))
        self.scores.append(0)
        self.trailed.append(0)
        for option in self.about.options:
            if isinstance(self.options[option.name], list):
                self.options[option.name].append(option.default)
        self.set_up_latecomer(self._single_out(len(self.players) - 1))

    def _leave(self, player: int) -> None:
        self.tell(self.leave(self._single_out(player)))
        if self.is_decided():
            self.finish()
        elif player == self.turn:
            self.end_turn()

    def _call_last_round(self) -> None:
        if self.is_last_round:
            raise Illegal("This is already the last round.")
        self.last_round = True
        self.tell("Last round!")
