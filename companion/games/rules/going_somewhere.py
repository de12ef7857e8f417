from dataclasses import dataclass, field

from companion.games import pieces
from companion.games.about import About
from companion.games.game import Game
from companion.games.options import Choice, Distance, Number, Text
from companion.games.words import added, largest_number, listed


@dataclass
class GoingSomewhere(Game):
    about = About(
        id="going-somewhere",
        order=14,
        name="Going Somewhere",
        dice="1 to 3 dice",
        skill="Subtracting from large numbers",
        summary="Pick a place, and count down the distance until you get there.",
        how_to_play=(
            "Choose a place to go, and find out how far away it is.",
            "Throw the dice to see how far you travel.",
            "Take that from the distance that you have left.",
            "The first to arrive wins, and everyone plays on until they are there too.",
        ),
        example="With 100 to go, a 3 and a 2 travel 5 and leave 95. As the largest number, they travel 32.",
        rulings=("You need not arrive exactly.", "Those who have arrived are skipped."),
        options=(
            Number("dice", "Dice", "How many dice a throw has.", 2, least=1, most=3),
            Text("place", "Place", "Where a player is going.", "Somewhere", per_player=True),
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
    )

    arrived: list[int] = field(default_factory=list)  # in order

    def set_up(self) -> None:
        self.scores = [self.for_player("distance", player) for player in self.present]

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
        question = f"{self.name} had {before} to go. How far is it now?"
        self.tell(f"{left} to go" if left else "Arrived!", *working, question=question)
        if not left:
            self.arrived.append(self.turn)
            self.celebrate("arrival", self.turn, f"{self.name} has reached {place}!")
        self.end_turn()

    def is_out(self, player: int) -> bool:
        return player in self.arrived

    def merit(self, player: int) -> int:
        return len(self.players) - self.arrived.index(player) if player in self.arrived else -self.scores[player]

    def wide_gap(self) -> int:
        return max(20, max(self.for_player("distance", player) for player in self.present) // 4)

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
