"""What all games share: turns, rounds and endings, and the hooks that a game fills in."""

from collections.abc import Collection, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self
from zlib import crc32

from companion.games import pieces
from companion.games.about import About
from companion.games.actions import Action
from companion.games.comebacks import find_comeback
from companion.games.moves import Move
from companion.games.names import MAX_PLAYERS
from companion.games.options import Options
from companion.games.phrases import dice_count
from companion.games.pieces import Piece
from companion.games.questions import Level, Question, Throw
from companion.games.report import Fuss, FussKind, Report, new_report
from companion.games.roster import Roster
from companion.games.sums import new_total
from companion.messages import Illegal, Malformed, Name, Text, Words, joined, msg, plural, quoted


@dataclass
class Game(Roster):
    """A game at one moment. Its fields, and those that a subclass adds, hold only JSON and `Text`."""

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

    # A game must write the first four hooks, and overrides whichever others it needs.

    def how_to_play(self) -> list[Text]:
        """The steps, for this game's options."""
        raise NotImplementedError

    def example(self) -> list[Action]:
        """A few actions from the start that show the game, legal with these options. The engine words them."""
        raise NotImplementedError

    def roll(self, dice: list[int]) -> None:
        """Plays the right number of dice for the player in turn: scores, calls `tell`, and perhaps `end_turn`."""
        raise NotImplementedError

    def ask(self, throw: Throw) -> Question | None:
        """The core question about the throw that has just been played. None if it would teach nothing."""
        raise NotImplementedError

    def stretch(self, throw: Throw, core: Question) -> Question:
        """The same throw's harder question: the new total, or a number missing from the working."""
        return new_total(core, throw)

    def starting_number(self) -> int:
        """What the next throw's question needs to know of the game before it. It becomes `Throw.had`."""
        return self.scores[self.turn]

    def set_up(self) -> None:
        """Refuses options that make no sense together, and lays out the start."""

    def set_up_latecomer(self, player: int) -> None:
        """Lays out the start for one more player, who has a score of 0 and the default of each per-player option."""

    def rulings(self) -> list[Text]:
        """What the steps leave open, for this game's options."""
        return []

    def camera_rulings(self) -> list[Text]:
        """Those that matter only under a camera, and so are left off paper."""
        return []

    def dice_to_throw(self) -> int:
        return self.options.get("dice", 2)

    def other_counts(self) -> list[int]:
        """Other numbers of dice that are a legal throw under the camera, once `implied_choices` are made."""
        return []

    def kept(self) -> list[int]:
        return []

    def instruction(self) -> Text:
        return plural("Throw {count} die", "Throw {count} dice", self.dice)

    def choices(self) -> list[Action]:
        """What the player may do instead of throwing."""
        return []

    def label(self, choice: Action) -> Text:
        """What the button for one of the choices says."""
        raise NotImplementedError

    def pending_choice(self) -> Action | None:
        """A choice that must be made before the next throw, as the game suggests it."""
        return None

    def adjusted_choice(self, value: object) -> Action:
        """The pending choice as a player has changed it, before it is made. It need not be legal yet."""
        raise Illegal(msg("There is nothing to move."))

    def implied_choices(self, dice: list[int], stayed: Sequence[int], adjusted: Action | None) -> list[Action]:
        """The choices that throwing these dice makes first. `stayed` are the last throw's dice left on the surface."""
        choice = adjusted if adjusted and self.allows(adjusted) else self.pending_choice()
        return [choice] if choice else []

    def sensible_choice(self, player: int) -> Action | None:
        """The choice that this player would be wise to make now. It is asked of the one in turn, or the `undecided`."""
        return self.pending_choice()

    def undecided(self) -> list[int]:
        """Where every throw counts for everyone: those who may still make their own move on it."""
        return []

    def movers(self, action: Action) -> list[int]:
        """The players whose own move this is."""
        return [self.turn]

    def is_thrown_together(self) -> bool:
        """Whether two players throw at once in this game."""
        return False

    def throws_at_once(self) -> int:
        """How many players' throws the table waits for together."""
        return 1

    def view(self) -> list[Piece]:
        """The pieces that anybody may see."""
        return [pieces.bars(self.scores, self.target)]

    def view_for(self, players: Collection[int]) -> list[Piece]:
        """The same, with these players' hidden choices."""
        return self.view()

    def shares(self) -> list[float]:
        """How far along each player is, from 0 to 1: the length of their bar."""
        if rounds := self.options.get("rounds"):  # the leader is as far along as the rounds are
            played = 1 if self.over else self.round / rounds
            return [played * score / max(1, *self.scores) for score in self.scores]
        return [score / (self.target or max(1, sum(self.scores))) for score in self.scores]

    def chances(self) -> list[float] | None:
        """Each player's chance of winning, where it can be worked out exactly."""
        return None

    def is_out(self, player: int) -> bool:
        return False

    def merit(self, player: int) -> int:
        """What players are ranked by: more is better."""
        return -self.scores[player] if self.about.lowest_wins else self.scores[player]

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

    def why_it_ended(self) -> Words:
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
    def name(self) -> Name:
        return Name(self.players[self.turn])

    @property
    def thrower(self) -> str | None:
        """The id of the member of the team in turn who holds the dice."""
        return self.next_member(self.turn) if self.teams and not self.over else None

    @property
    def playing(self) -> list[int]:
        return [player for player in self.present if not self.is_out(player)]

    @property
    def is_last_round(self) -> bool:
        return self.last_round or self.round == self.options.get("rounds")

    def question(self, level: Level = "core") -> Question | None:
        """What the last action asks, if it was a throw. A throw asks at every level or at none."""
        last = self.last
        if last["had"] is None or last["player"] is None:
            return None
        throw = Throw(last["player"], Name(last["id"]), last["dice"], last["had"])
        if not (core := self.ask(throw)):
            return None
        seed = crc32(f"{throw.dice} {throw.had} {sum(self.turns)}".encode())
        return replace(self.stretch(throw, core) if level == "stretch" else core, level=level, seed=seed)

    def advice(self, player: int | None = None) -> Action | None:
        """A sensible choice for this player, in turn or out of it, or for anyone. None leaves only throwing."""
        if self.over:
            return None
        choosing = self.undecided() if self.about.everyone_plays else [self.turn]
        return next(filter(None, (self.sensible_choice(each) for each in choosing if player in (None, each))), None)

    def is_own_move(self, player: int, action: Action) -> bool:
        return self.move(action.kind) is not None and self.movers(action) == [player]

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

    def announcement(self) -> Text:
        names = self.names_of(self.winners)
        if len(self.players) == 1:
            return msg("Well played, {name}!", name=names)
        return msg("{names} share the win!", names=names) if self.winners[1:] else msg("{name} wins!", name=names)

    def prompt(self) -> Text:
        return joined([self.why_it_ended(), self.announcement()]) if self.over else self.instruction()

    def how_to_win(self) -> Text:
        """The last step of a race to a target, or of a game of rounds."""
        if self.target is None:
            return plural(
                "After {count} round, the highest total wins.",
                "After {count} rounds, the highest total wins.",
                self.options["rounds"],
            )
        if self.options.get("finish_round", True):
            return msg(
                "When someone reaches {target}, finish the round. Then the highest score wins.", target=self.target
            )
        return msg("The first to reach {target} wins.", target=self.target)

    def after(self, action: Action) -> Self:
        """The game as it would be after the action. This one is left as it is."""
        game = deepcopy(self)
        game.play(action)
        before, now = self.merits(), game.merits()
        if now != before and (player := find_comeback(game.trailed, before, now, game.wide_gap())) is not None:
            game.celebrate("comeback", player, msg("What a comeback by {name}!", name=game.name_of(player)))
        return game

    def play(self, action: Action) -> None:
        """Changes this game in place and looks for no comeback: for simulations. Everything else uses `after`."""
        if self.over and action.kind not in ("seat", "pawn"):
            raise Illegal(msg("The game is over. Undo, or start a rematch."))
        self.last = new_report(action.kind, self.turn, self.players[self.turn], self.thrower)
        match action.kind:
            case "roll":
                self._throw(action.value)
            case "skip":
                self.tell(msg("{name} misses this turn", name=self.name))
                self.skips[self.turn] += 1
                self.end_turn()
            case "seat":
                self.tell(self.seat(**action.value))
                self._single_out(action.value["player"])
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
                self.tell(msg("The game stops here"))
                self.finish()
            case name if self.move(name):
                getattr(self, name)(action.value)
            case name:
                raise Illegal(msg("{game} has no move {move}.", game=self.about.name, move=quoted(name)))

    # What a game's hooks call.

    def tell(self, result: Text, *working: Text) -> None:
        """A result has no full stop, and does not begin with a digit: in the example it follows a sum."""
        self.last.update({"result": result, "working": list(working)})

    def celebrate(self, kind: FussKind, player: int, text: Text) -> None:
        self.last["fuss"].append(Fuss(kind=kind, player=player, text=text))

    def score(self, points: int, *working: Text) -> None:
        """Adds to the score of the player in turn, and ends the turn."""
        self.scores[self.turn] += points
        self.tell(msg("Score {points}", points=points) if points else msg("No score"), *working)
        self.end_turn()

    def wipe(self, *working: Text) -> None:
        """Takes the score of the player in turn back to 0, and ends the turn."""
        if lost := self.scores[self.turn]:
            self.commiserate(lost)
        self.scores[self.turn] = 0
        self.tell(msg("Back to 0"), *working)
        self.end_turn()

    def commiserate(self, lost: int) -> None:
        text = plural("{name} loses {count} point!", "{name} loses {count} points!", lost, name=self.name)
        self.celebrate("wipe", self.turn, text)

    def pass_the_dice(self) -> None:
        """Ends a turn in a game whose throws count for everyone, and whose rounds end by rules of their own."""
        self.turns[self.turn] += 1
        self.turn = next((player for player in self.present if player > self.turn), self.present[0])

    def end_round(self) -> None:
        if self.is_last_round or self.is_decided():
            self.finish()
        else:
            self.round += 1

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
            self.end_round()
            if not self.over:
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
            self.last["result"] = joined([self.last["result"], why], ". ")
        self.celebrate("win", self.winners[0], self.announcement())

    def _seat(self, player: int) -> int:
        return (player - self.starter) % len(self.players)

    def _throw(self, dice: list[int]) -> None:
        if not self.dice:
            raise Illegal(msg("It is not time to throw. {instruction}.", instruction=self.instruction()))
        if len(dice) != self.dice:
            raise Illegal(msg("This throw needs {dice}, not {given}.", dice=dice_count(self.dice), given=len(dice)))
        self.last.update({"dice": list(dice), "had": self.starting_number()})
        self.skips[self.turn] = 0
        self.roll(list(dice))

    def _single_out(self, player: int) -> int:
        """Makes the report one about this player."""
        self.last.update({"id": self.name_of(player).id, "player": player, "member": None})
        return player

    def _join(
        self, id: str, members: list[str] | None = None, team: int | None = None, animal: int | None = None
    ) -> None:
        if team is not None:
            if members:
                raise Malformed(msg("Send either members or a team, not both."), "join")
            return self.tell(self.add_member(self._single_out(team), id))
        if len(self.present) >= self.about.max_players or (id not in self.players and len(self.players) == MAX_PLAYERS):
            raise Illegal(self.about.too_many)
        if id in self.players:
            return self.tell(self.come_back(self._single_out(self.players.index(id))))
        self.tell(self.add_player(id, members, animal))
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
            raise Illegal(msg("This is already the last round."))
        self.last_round = True
        self.tell(msg("Last round"))
