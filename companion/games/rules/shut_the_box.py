from dataclasses import dataclass, field
from functools import cache
from itertools import combinations
from typing import Annotated

from msgspec import Meta

from companion.games import pieces
from companion.games.about import About
from companion.games.actions import Action, Index, roll
from companion.games.game import Game
from companion.games.moves import Move
from companion.games.options import Number, rounds
from companion.games.phrases import added, bracketed, plus
from companion.games.pieces import Piece, TilesPiece
from companion.games.questions import BOX, Question, Skill, Throw
from companion.games.sums import adding, addition_facts, count_on, further, minus, new_total
from companion.messages import Illegal, Text, Words, listed, msg, plural

MOST_TILES = 12
ONE_DIE_UP_TO = 6  # the most that the open tiles add up to when one die is thrown
ONE_DIE = dict.fromkeys(range(1, 7), 1 / 6)
TWO_DICE = {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)}

Tiles = frozenset[int]


@cache
def _ways_to_make(total: int) -> list[Tiles]:
    """The fewest tiles first, and the highest among equals."""
    ways = (way for size in range(1, 5) for way in combinations(range(total, 0, -1), size))
    return [frozenset(way) for way in ways if sum(way) == total]


def ways_to_shut(tiles: Tiles, total: int) -> list[Tiles]:
    return [way for way in _ways_to_make(total) if way <= tiles]


@cache
def chance_to_shut(tiles: Tiles) -> float:
    """With the best choices from here on."""
    if not tiles:
        return 1
    throws = ONE_DIE if sum(tiles) <= ONE_DIE_UP_TO else TWO_DICE
    return sum(
        chance * max((chance_to_shut(tiles - way) for way in ways_to_shut(tiles, total)), default=0)
        for total, chance in throws.items()
    )


@dataclass
class ShutTheBox(Game):
    about = About(
        id="shut-the-box",
        order=18,
        name=msg("Shut the Box"),
        dice=msg("2 dice"),
        skill=msg("Splitting a number in different ways"),
        skills=(Skill.ADDITION, Skill.SUBTRACTION),
        ages=(6, 11),
        summary=msg("Shut tiles that add up to your throw. What stays open counts against you."),
        options=(
            Number(
                "tiles",
                msg("Tiles"),
                msg("The highest tile: 9, 10 or 12."),
                9,
                least=9,
                most=MOST_TILES,
                only=(9, 10, 12),
            ),
            rounds(3),
        ),
        short={"rounds": 1},
        lowest_wins=True,
    )

    moves = (
        Move(
            name="shut",
            takes=Annotated[list[Index], Meta(min_length=1, max_length=MOST_TILES)],
            ends_turn=True,  # it ends only the wait, but a clicker should make it all the same
            seconds=6,
        ),
    )

    open: list[int] = field(default_factory=list)
    to_shut: int | None = None  # the throw, until its tiles are chosen
    left_open: list[int] = field(default_factory=list)  # by the latest turn to end on a throw
    shut_by: int | None = None

    def how_to_play(self) -> list[Text]:
        return [
            msg(
                "Start your turn with the tiles 1 to {last} open. Throw 2 dice and add them.",
                last=self.options["tiles"],
            ),
            msg("Shut any open tiles that add up to your throw, then throw again."),
            msg("When the open tiles cannot make your throw, add them to your score. Your turn is over."),
            plural(
                "After {count} round, the lowest score wins. Shut every tile, and you win at once.",
                "After {count} rounds, the lowest score wins. Shut every tile, and you win at once.",
                self.options["rounds"],
            ),
        ]

    def rulings(self) -> list[Text]:
        return [
            msg("When the open tiles add up to 6 or less, throw only one die."),
            msg("A turn that is skipped or missed scores its open tiles too."),
        ]

    def camera_rulings(self) -> list[Text]:
        return [msg("If you throw again without choosing, the fewest tiles are shut, and the highest among equals.")]

    def example(self) -> list[Action]:
        return [roll(3, 5), Action("shut", [1, 7]), roll(1, 1), Action("shut", [2]), roll(1, 1)]

    def set_up(self) -> None:
        self.clear_turn()

    def set_up_latecomer(self, player: int) -> None:
        self._score_missed_turns(self.round - 1)

    def dice_to_throw(self) -> int:
        return 0 if self.to_shut else 1 if sum(self.open) <= ONE_DIE_UP_TO else 2

    def instruction(self) -> Text:
        return msg("Shut tiles that make {total}", total=self.to_shut) if self.to_shut else super().instruction()

    def roll(self, dice: list[int]) -> None:
        total, working = sum(dice), [added(dice)] if dice[1:] else []
        if ways_to_shut(frozenset(self.open), total):
            self.to_shut = total
            return self.tell(msg("Make {total}", total=total), *working)
        self.left_open = self.open
        working += [msg("can't make {number}", number=total), *([added(self.open)] if self.open[1:] else [])]
        self.tell(msg("Score {points}", points=sum(self.open)), *working)
        self.end_turn()

    def shut(self, tiles: list[int]) -> None:
        if not self.to_shut:
            raise Illegal(msg("Throw the dice before shutting any tiles."))
        if len(set(tiles)) < len(tiles) or not set(tiles) <= set(self.open):
            raise Illegal(msg("The open tiles are {tiles}. Each can be shut once.", tiles=listed(self.open)))
        if sum(tiles) != self.to_shut:
            raise Illegal(msg("That makes {given}, and you need {total}.", given=sum(tiles), total=self.to_shut))
        self.open, self.to_shut = [tile for tile in self.open if tile not in tiles], None
        result = msg("{name} shuts {tiles}", name=self.name, tiles=listed(sorted(tiles)))
        self.tell(result, *([added(sorted(tiles))] if tiles[1:] else []))
        if not self.open:
            self.shut_by = self.turn
            self.finish()

    def ask(self, throw: Throw) -> Question | None:
        if self.to_shut:
            return adding(msg("What must the tiles add up to?"), throw.dice) if throw.dice[1:] else None
        tiles = self.left_open[::-1]
        if not tiles[1:]:
            return None
        return Question(
            text=msg("The open tiles cannot make this throw. What do they add up to?"),
            sum=f"{plus(tiles)} = {BOX}",
            view=[pieces.tokens(tiles)],
            answer=sum(tiles),
            skill=Skill.ADDITION,
            hint=count_on(tiles[0]),
            hint_view=[pieces.hops(tiles[0], tiles[1:])],
            facts=addition_facts(tiles),
        )

    def stretch(self, throw: Throw, core: Question) -> Question:
        if not self.to_shut:
            return new_total(core, throw)
        text = msg("The open tiles add up to {total}. What will they add up to after this throw?", total=sum(self.open))
        written = f"{sum(self.open)} − {bracketed(throw.dice)} = {BOX}"
        return further(core, text, written, minus(sum(self.open), self.to_shut))

    def choices(self) -> list[Action]:
        return [Action("shut", sorted(way)) for way in ways_to_shut(frozenset(self.open), self.to_shut or 0)]

    def pending_choice(self) -> Action | None:
        return next(iter(self.choices()), None)

    def sensible_choice(self, player: int) -> Action | None:
        tiles = frozenset(self.open)
        return max(self.choices(), key=lambda choice: chance_to_shut(tiles - set(choice.value)), default=None)

    def end_turn(self) -> None:
        if self.turn not in self.left:
            self.scores[self.turn] += sum(self.open)
        super().end_turn()

    def settle_round(self) -> None:
        self._score_missed_turns(self.round)

    def finish(self) -> None:
        if self.shut_by is None:
            self._score_missed_turns(max(self.turns))
        super().finish()

    def _score_missed_turns(self, due: int) -> None:
        """The lowest score wins, so playing less must not be the way to win."""
        for player in self.present:
            if (missed := due - self.turns[player]) > 0:
                self.scores[player] += missed * sum(self._all_tiles())
                self.turns[player] = due

    def clear_turn(self) -> None:
        self.open, self.to_shut = [] if self.shut_by is not None else self._all_tiles(), None

    def _all_tiles(self) -> list[int]:
        return list(range(1, self.options["tiles"] + 1))

    def merit(self, player: int) -> int:
        """What a player has shut. After equal turns that is the order of the scores, and between them it is fairer."""
        every_tile = sum(self._all_tiles())
        if player == self.shut_by:
            return every_tile * (self.round + 1)
        return every_tile * self.turns[player] - self.scores[player]

    def why_it_ended(self) -> Words:
        return "" if self.shut_by is None else msg("The box is shut.")

    def wide_gap(self) -> int:
        return 2 * sum(self._all_tiles())  # one turn's worth is only the wait for that turn

    def shares(self) -> list[float]:
        most = sum(self._all_tiles()) * self.options["rounds"]
        return [1 if player == self.shut_by else self.merit(player) / most for player in range(len(self.players))]

    def view(self) -> list[Piece]:
        stuck = self.last["dice"] and not self.to_shut
        tiles = TilesPiece(
            kind="tiles",
            tiles=self.options["tiles"],
            open=self.open,
            to_shut=self.to_shut,
            left_open=self.left_open if stuck else [],
        )
        return [tiles, *super().view()]
