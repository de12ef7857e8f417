from dataclasses import dataclass, field

from companion.games import pieces
from companion.games.about import About
from companion.games.actions import Action, roll
from companion.games.game import Game
from companion.games.options import Choice, Distance, Number, Text
from companion.games.questions import Question, Skill, taking_away
from companion.games.words import added, largest_number, listed, some_dice

NO_PLACE = "Somewhere"


@dataclass
class GoingSomewhere(Game):
    about = About(
        id="going-somewhere",
        order=14,
        name="Going Somewhere",
        dice="1 to 3 dice",
        skill="Subtracting from large numbers",
        skills=(Skill.SUBTRACTION, Skill.PLACE_VALUE),
        ages=(7, 11),
        summary="Pick a place, and count down the distance until you get there.",
        options=(
            Number("dice", "Dice", "How many dice a throw has.", 2, least=1, most=3),
            Text("place", "Place", "Where a player is going.", NO_PLACE, per_player=True),
            Distance("distance", "Distance", "How far away it is.", 100, per_player=True, least=1, most=1_000_000),
            Choice(
                "mode",
                "Travel",
                "How far a throw goes.",
                "sum",
                choices={"sum": "The dice added up", "largest": "The largest number from their digits"},
            ),
        ),
        short={"mode": "largest"},
        score_label="to go",
        rules_version=2,
    )

    arrived: list[int] = field(default_factory=list)  # in order

    def how_to_play(self) -> list[str]:
        place, distance, size = (self.options[name] for name in ("place", "distance", "dice"))
        if isinstance(place, list) or place == NO_PLACE:
            where = "Choose a place to go."
        else:
            where = f"You are going to {place}."
        far = "Everyone has their own distance." if isinstance(distance, list) else f"It is {distance} away."
        how = "add them" if self.options["mode"] == "sum" else "make the largest number from their digits"
        return [
            f"{where} {far}",
            f"Throw {some_dice(size)}{f' and {how}' * (size > 1)}. That is how far you travel.",
            "Take that from the distance that you have left.",
            "The first to arrive wins, and everyone plays on until they are there too.",
        ]

    def rulings(self) -> list[str]:
        return ["You need not arrive exactly.", "Those who have arrived stop throwing."]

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

    def instruction(self) -> str:
        return f"{super().instruction()}: {self.scores[self.turn]} to go to {self.for_player('place', self.turn)}"

    def roll(self, dice: list[int]) -> None:
        before, place = self.scores[self.turn], self.for_player("place", self.turn)
        by_sum = self.options["mode"] == "sum"
        travelled = sum(dice) if by_sum else largest_number(dice)
        left = self.scores[self.turn] = max(0, before - travelled)
        working = [added(dice) if by_sum else f"{listed(dice)} make {travelled}"] if dice[1:] else []
        working.append(
            f"{before} − {travelled} = {left}" if travelled <= before else f"{travelled} is more than {before}"
        )
        asked = f"{self.name} had {before} to go. How far is left?"
        question = taking_away(asked, before, dice) if travelled == sum(dice) else _in_places(asked, before, dice)
        self.tell(f"{left} to go" if left else "Arrived!", *working, question=question)
        if not left:
            self.arrived.append(self.turn)
            self.celebrate("arrival", self.turn, f"{self.name} has reached {place}!")
        self.end_turn()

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

    def view(self) -> list[pieces.Piece]:
        roads = [
            {
                "player": player,
                "place": self.for_player("place", player),
                "distance": self.for_player("distance", player),
                "left": left,
                "arrived": self.arrived.index(player) + 1 if player in self.arrived else None,
            }
            for player, left in enumerate(self.scores)
        ]
        digits = [pieces.digits(self.last["dice"])] if self.options["mode"] == "largest" else []
        return [{"kind": "roads", "roads": roads}, *digits]


def _in_places(text: str, before: int, dice: list[int]) -> Question:
    travelled = largest_number(dice)
    places = zip(("Hundreds", "Tens", "Ones")[-len(dice) :], sorted(dice, reverse=True), strict=True)
    enough = travelled <= before
    return Question(
        text=text,
        answer=max(0, before - travelled),
        skill=Skill.SUBTRACTION,
        hint=f"Take this number from {before}, one place at a time." + " Stop when nothing is left." * (not enough),
        view=[pieces.groups(*((place, [die], "kept") for place, die in places))],
        facts=[f"{before} − {travelled}"] * enough,
    )
