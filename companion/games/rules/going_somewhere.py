from dataclasses import dataclass, field

from companion.games import pieces
from companion.games.about import About
from companion.games.actions import Action, roll
from companion.games.game import Game
from companion.games.options import Choice, Distance, FreeText, Number
from companion.games.phrases import added, dice_count, digits_make, largest_number, taken_away, throw_dice
from companion.games.pieces import Piece, Road, RoadsPiece
from companion.games.questions import BOX, Question, Skill, Throw
from companion.games.sums import minus, missing_start, taking_away
from companion.messages import Text, Words, joined, msg

NO_PLACE = "Somewhere"
SOMEWHERE = msg("Somewhere")


@dataclass
class GoingSomewhere(Game):
    about = About(
        id="going-somewhere",
        order=14,
        name=msg("Going Somewhere"),
        dice=msg("1 to 3 dice"),
        skill=msg("Subtracting from large numbers"),
        skills=(Skill.SUBTRACTION, Skill.PLACE_VALUE),
        ages=(7, 11),
        summary=msg("Pick a place, and count down the distance until you get there."),
        options=(
            Number("dice", msg("Dice"), msg("How many dice a throw has."), 2, least=1, most=3),
            FreeText(
                "place",
                msg("Destination"),
                msg("Where a player is going."),
                NO_PLACE,
                per_player=True,
                default_words=SOMEWHERE,
            ),
            Distance(
                "distance", msg("Distance"), msg("How far away it is."), 100, per_player=True, least=1, most=1_000_000
            ),
            Choice(
                "mode",
                msg("Travel"),
                msg("How far a throw goes."),
                "sum",
                choices={
                    "sum": (msg("Sum"), msg("The dice added up")),
                    "largest": (msg("Largest number"), msg("The largest number from their digits")),
                },
            ),
        ),
        short={"mode": "largest"},
        unit=lambda score: msg("to go"),
        lowest_wins=True,
        rules_version=2,
    )

    arrived: list[int] = field(default_factory=list)  # in order

    def how_to_play(self) -> list[Text]:
        place, distance, size = (self.options[name] for name in ("place", "distance", "dice"))
        if isinstance(place, list) or place == NO_PLACE:
            where = msg("Choose a place to go.")
        else:
            where = msg("You are going to {place}.", place=place)
        if isinstance(distance, list):
            far = msg("Everyone has their own distance.")
        else:
            far = msg("It is {distance} away.", distance=distance)
        how = msg("Add them.") if self.options["mode"] == "sum" else msg("Make the largest number from their digits.")
        return [
            joined([where, far]),
            joined([throw_dice(size), how if size > 1 else "", msg("That is how far you travel.")]),
            msg("Take that from the distance that you have left."),
            msg("The first to arrive wins, and everyone plays on until they are there too."),
        ]

    def rulings(self) -> list[Text]:
        return [msg("You need not arrive exactly."), msg("Those who have arrived stop throwing.")]

    def example(self) -> list[Action]:
        size = self.options["dice"]
        return [roll(*[2, 3, 1][:size]), roll(*[6, 1, 4][:size])]

    def set_up(self) -> None:
        self.scores = [self.for_player("distance", player) for player in self.present]

    def set_up_latecomer(self, player: int) -> None:
        """They take the longest journey, since coming late must not be the way to win."""
        farthest = max(range(player), key=lambda other: self.for_player("distance", other))
        for values in (self.options["place"], self.options["distance"]):
            if isinstance(values, list):
                values[player] = values[farthest]
        self.scores[player] = self.for_player("distance", player)

    def instruction(self) -> Text:
        left, place = self.scores[self.turn], self._place(self.turn)
        return msg("Throw {dice}: {distance} to go to {place}", dice=dice_count(self.dice), distance=left, place=place)

    def roll(self, dice: list[int]) -> None:
        before, travelled = self.scores[self.turn], self._travelled(dice)
        left = self.scores[self.turn] = max(0, before - travelled)
        how = [added(dice) if self.options["mode"] == "sum" else digits_make(dice)] if dice[1:] else []
        self.tell(
            msg("Now {distance} to go", distance=left) if left else msg("Arrived"), *how, taken_away(before, travelled)
        )
        if not left:
            self.arrived.append(self.turn)
            self.celebrate(
                "arrival", self.turn, msg("{name} has reached {place}!", name=self.name, place=self._place(self.turn))
            )
        self.end_turn()

    def ask(self, throw: Throw) -> Question | None:
        text = msg("{name} had {distance} to go. How far is left?", name=throw.name, distance=throw.had)
        travelled, digits = self._travelled(throw.dice), sorted(throw.dice, reverse=True)
        if travelled == sum(throw.dice):
            return taking_away(text, throw.had, throw.dice)
        if travelled > throw.had:
            return None
        return Question(
            text=text,
            sum=f"{throw.had} − {travelled} = {BOX}",
            view=[pieces.columns(digits)],
            answer=throw.had - travelled,
            skill=Skill.SUBTRACTION,
            hint=msg("Start at {start} and count back, one place at a time.", start=throw.had),
            hint_view=[
                pieces.hops(throw.had, [-digit * 10 ** (len(digits) - 1 - at) for at, digit in enumerate(digits)])
            ],
            facts=[minus(throw.had, travelled)],
            slips=[throw.had - travelled + 10, throw.had - travelled - 10],
        )

    def stretch(self, throw: Throw, core: Question) -> Question:
        by_sum = self.options["mode"] == "sum"
        return missing_start(core, throw.dice if by_sum else [self._travelled(throw.dice)], throw.had)

    def _travelled(self, dice: list[int]) -> int:
        return sum(dice) if self.options["mode"] == "sum" else largest_number(dice)

    def _place(self, player: int) -> Words:
        place = self.for_player("place", player)
        return SOMEWHERE if place == NO_PLACE else place

    def is_out(self, player: int) -> bool:
        return player in self.arrived

    def ranked(self) -> list[int]:
        """An arrival stands, even for a player who has left since."""
        return sorted({*self.present, *self.arrived})

    def merit(self, player: int) -> int:
        return len(self.players) - self.arrived.index(player) if player in self.arrived else -self.scores[player]

    def wide_gap(self) -> int:
        return max(20, max(self.for_player("distance", player) for player in self.present) // 4)

    def shares(self) -> list[float]:
        return [1 - left / self.for_player("distance", player) for player, left in enumerate(self.scores)]

    def view(self) -> list[Piece]:
        roads = [
            Road(
                player=player,
                place=self._place(player),
                distance=self.for_player("distance", player),
                left=left,
                arrived=self.arrived.index(player) + 1 if player in self.arrived else None,
            )
            for player, left in enumerate(self.scores)
        ]
        digits = [pieces.digits(self.last["dice"])] if self.options["mode"] == "largest" else []
        return [RoadsPiece(kind="roads", roads=roads), *digits]
