from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import TypedDict

from companion.games import pieces
from companion.games.about import About, rounds_won
from companion.games.actions import Action, Index, roll
from companion.games.game import Game
from companion.games.moves import Move
from companion.games.options import Choice, Number, rounds
from companion.games.phrases import in_place, most_rounds_win, round_won
from companion.games.pieces import Piece, PlacesHand, PlacesPiece
from companion.games.questions import BOX, Question, Skill, Throw
from companion.messages import Illegal, Malformed, Text, joined, maths, msg, plural

MOST_DECIMALS = 4


class PutAction(TypedDict):
    player: Index
    place: Index


@dataclass(frozen=True, kw_only=True)
class DecimalQuestion(Question):
    """Answers are whole numbers, so these count ten-thousandths, and are chosen instead of typed."""

    def written(self, value: int) -> str:
        return f"{value / 10**MOST_DECIMALS:.{MOST_DECIMALS}f}".rstrip("0").rstrip(".")


@dataclass
class PlaceIt(Game):
    about = About(
        id="place-it",
        order=20,
        name=msg("Place It"),
        dice=msg("1 die"),
        skill=msg("Place value, decimals, and weighing a risk"),
        skills=(Skill.PLACE_VALUE, Skill.DECIMALS, Skill.COMPARING, Skill.PROBABILITY),
        ages=(7, 12),
        summary=msg("Everyone gets the same digits, one at a time. Where will you put each to make the best number?"),
        options=(
            Number("digits", msg("Digits"), msg("How many digits the numbers have."), 4, least=2, most=5),
            rounds(3, msg("How many numbers everyone makes."), most=100),
            Choice(
                "goal",
                msg("Goal"),
                msg("Which number wins a round."),
                "largest",
                choices={
                    "largest": (msg("Largest"), msg("The largest number wins")),
                    "smallest": (msg("Smallest"), msg("The smallest number wins")),
                },
            ),
            Number(
                "decimals",
                msg("Decimal places"),
                msg("How many digits come after the point."),
                0,
                least=0,
                most=MOST_DECIMALS,
            ),
        ),
        short={"digits": 3, "rounds": 2},
        everyone_plays=True,
        unit=rounds_won,
    )

    moves = (Move(name="put", takes=PutAction, by_anyone=True, seconds=10),)

    thrown: list[int] = field(default_factory=list)  # in this round, or the one just settled
    places: list[list[int]] = field(default_factory=list)  # for each player, where each of those digits went

    def how_to_play(self) -> list[Text]:
        digits, decimals = self.options["digits"], self.options["decimals"]
        after_the_point = plural(
            "{count} of them comes after the decimal point.", "{count} of them come after the decimal point.", decimals
        )
        return [
            joined(
                [
                    msg("Everyone has {count} empty places for digits.", count=digits),
                    after_the_point if decimals else "",
                ]
            ),
            msg("Throw 1 die. Everyone secretly puts that digit in one of their own empty places."),
            msg("When all the places are full, the largest number wins the round.")
            if self._wants_largest
            else msg("When all the places are full, the smallest number wins the round."),
            most_rounds_win(self.options["rounds"]),
        ]

    def rulings(self) -> list[Text]:
        return [
            msg("You may move a digit until the next throw. If you have not chosen, it goes in your last empty place."),
            msg("Players who tie each win the round."),
            msg("The die passes to the next player after every throw."),
        ]

    def example(self) -> list[Action]:
        first, *rest = [5, 2, 6, 1, 3][: self.options["digits"]]
        return [roll(first), Action("put", {"player": 0, "place": 0}), *map(roll, rest)]

    def set_up(self) -> None:
        if self.options["decimals"] >= self.options["digits"]:
            raise Malformed(msg("There must be more digits than decimal places."), "options.decimals")
        self.places = [[] for _ in self.players]

    def set_up_latecomer(self, player: int) -> None:
        self.places.append([])
        self._fill(player, len(self.thrown) - self._is_placing)

    def dice_to_throw(self) -> int:
        return 1

    def instruction(self) -> Text:
        if self._is_placing:
            return msg("Everyone put the {digit} in a place, then throw again", digit=self.thrown[-1])
        if self._wants_largest:
            return msg("Throw 1 die. Everyone makes the largest number")
        return msg("Throw 1 die. Everyone makes the smallest number")

    def roll(self, dice: list[int]) -> None:
        if self._is_settled:
            self.thrown, self.places = [], [[] for _ in self.players]
        self.thrown.append(dice[0])
        for player in range(len(self.players)):
            self._fill(player, len(self.thrown) - self._is_placing)
        if self._is_placing:
            self.tell(msg("Everyone has a {digit} to place", digit=dice[0]))
        else:
            best = self._best()
            for player in best:
                self.scores[player] += 1
            self.tell(round_won(self.few_names(best), len(best), self._written(best[0])))
            self.end_round()
        self.end_turn()

    def put(self, choice: PutAction) -> None:
        player, place = self._single_out(choice["player"]), choice["place"]
        if not self._is_placing:
            raise Illegal(msg("Throw the die before putting its digit in a place."))
        if player in self.left:
            raise Illegal(msg("{name} has left the game.", name=self.name_of(player)))
        if place not in self._empty(player, len(self.thrown) - 1):
            raise Illegal(msg("Choose one of your empty places."))
        self.places[player][len(self.thrown) - 1 :] = [place]
        self.tell(msg("{name} has chosen a place", name=self.name_of(player)))

    def ask(self, throw: Throw) -> Question:
        """Everyone's places are secret and differ, so it asks about one column, and another on the next throw."""
        [digit], power = throw.dice, self._power_to_ask()
        size, decimals = self.options["digits"], self.options["decimals"]
        chart = [digit if size - decimals - 1 - place == power else None for place in range(size)]
        text, view = msg("What is the {digit} worth in this place?", digit=digit), [pieces.columns(chart, decimals)]
        hint = msg("Each one in this column is worth {unit}. Add them up.", unit=maths(in_place(1, power)))
        hint_view: list[Piece] = [*view, pieces.tokens([maths(in_place(1, power))] * digit)]
        if power > 0:
            return Question(
                text=text,
                sum=f"{digit} × {10**power} = {BOX}",
                view=view,
                answer=digit * 10**power,
                skill=Skill.PLACE_VALUE,
                hint=hint,
                hint_view=hint_view,
                slips=[digit * 10**other for other in (power - 1, power + 1, power + 2, 0)],
                step=10**power,
            )
        lowest = -max(2, decimals)
        return DecimalQuestion(
            text=text,
            sum=f"{digit} ÷ {10**-power} = {BOX}",
            view=view,
            kind="choice",
            answer=digit * 10 ** (power + MOST_DECIMALS),
            choices=[
                (digit * 10 ** (each + MOST_DECIMALS), maths(in_place(digit, each)))
                for each in range(lowest, lowest + 4)
            ],
            skill=Skill.DECIMALS,
            hint=hint,
            hint_view=hint_view,
        )

    def stretch(self, throw: Throw, core: Question) -> Question:
        [digit], power = throw.dice, self._power_to_ask()
        text = msg("Which number is missing?")
        if power > 0:
            goal = 10 ** (power + 1)
            hint = msg("Ten in this column make {goal}. How many are missing?", goal=goal)
            sum = f"{digit} × {10**power} + {BOX} = {goal}"
            return replace(
                core, text=text, sum=sum, answer=goal - core.answer, hint=hint, slips=[core.answer, 10 - digit]
            )
        return Question(
            text=text,
            sum=f"{in_place(digit, power)} × {BOX} = {digit * 10}",
            view=core.view,
            answer=10 ** (1 - power),
            skill=Skill.DECIMALS,
            hint=msg("Each time that you multiply by ten, the digit moves one place to the left."),
            slips=[10**-power, 10 ** (2 - power)],
        )

    def undecided(self) -> list[int]:
        waiting = self.present if self._is_placing and not self.over else []
        return [player for player in waiting if len(self.places[player]) < len(self.thrown)]

    def movers(self, action: Action) -> list[int]:
        return [action.value["player"]] if action.kind == "put" else super().movers(action)

    def sensible_choice(self, player: int) -> Action | None:
        """A good digit goes to the left. Seats lean different ways, so that a simulated class does not always tie."""
        empty = self._empty(player, len(self.thrown) - 1)
        badness = 6.5 - self.thrown[-1] if self._wants_largest else self.thrown[-1] - 0.5
        lean = (0, 0.45, -0.45)[(player + self.round) % 3]
        return Action("put", {"player": player, "place": empty[int((badness + lean) * len(empty) / 6)]})

    def end_turn(self) -> None:
        self.pass_the_dice()

    def wide_gap(self) -> int:
        return 2

    def view(self) -> list[Piece]:
        return self.view_for(())

    def view_for(self, players: Collection[int]) -> list[Piece]:
        def hand(player: int) -> PlacesHand:
            has_put = self._is_placing and len(self.places[player]) == len(self.thrown)
            if player not in players and not self._is_settled:
                return PlacesHand(digits=None, latest=None, has_put=has_put)
            latest = self.places[player][-1] if has_put else None
            return PlacesHand(digits=self._digits(player), latest=latest, has_put=has_put)

        places = PlacesPiece(
            kind="places",
            columns=pieces.columns([None] * self.options["digits"], self.options["decimals"]),
            goal=self.options["goal"],
            thrown=self.thrown,
            hands=[hand(player) for player in range(len(self.players))],
            settled=self._is_settled,
            best=self._best() if self._is_settled else [],
        )
        return [places, pieces.bars(self.scores, None)]

    @property
    def _wants_largest(self) -> bool:
        return self.options["goal"] == "largest"

    @property
    def _is_settled(self) -> bool:
        return len(self.thrown) == self.options["digits"]

    @property
    def _is_placing(self) -> bool:
        return bool(self.thrown) and not self._is_settled

    def _empty(self, player: int, fixed: int) -> list[int]:
        """The places that the first `fixed` digits have left."""
        return [place for place in range(self.options["digits"]) if place not in self.places[player][:fixed]]

    def _fill(self, player: int, fixed: int) -> None:
        """Puts each of the first `fixed` digits that has no place yet in the rightmost empty one."""
        while len(self.places[player]) < fixed:
            self.places[player].append(self._empty(player, fixed)[-1])

    def _digits(self, player: int) -> list[int | None]:
        by_place = dict(zip(self.places[player], self.thrown, strict=False))
        return [by_place.get(place) for place in range(self.options["digits"])]

    def _best(self) -> list[int]:
        numbers = {player: "".join(map(str, self._digits(player))) for player in self.present}
        best = (max if self._wants_largest else min)(numbers.values())
        return [player for player, number in numbers.items() if number == best]

    def _written(self, player: int) -> Text:
        digits, whole = "".join(map(str, self._digits(player))), self.options["digits"] - self.options["decimals"]
        return maths(f"{digits[:whole]}.{digits[whole:]}".rstrip("."))

    def _power_to_ask(self) -> int:
        """Of ten. The ones would teach nothing, and a game with decimals is about those."""
        decimals = self.options["decimals"]
        powers = range(-decimals, 0) if decimals else range(1, self.options["digits"])
        return powers[sum(self.turns) % len(powers)]
