from dataclasses import dataclass, field
from typing import Any

from companion.games import pieces
from companion.games.about import About
from companion.games.actions import Action, roll
from companion.games.errors import Malformed
from companion.games.game import Game
from companion.games.options import Choice, Number, Switch, rounds
from companion.games.questions import Question, Skill, adding
from companion.games.words import added, count, dice_count, some_dice

RIVALS_OFFERED = 4  # as answers to "who wins?", beside the last to throw


@dataclass
class DiceWars(Game):
    about = About(
        id="dice-wars",
        order=6,
        name="Dice Wars",
        dice="1 to 3 dice each",
        skill="Adding or subtracting, and comparing",
        skills=(Skill.ADDITION, Skill.SUBTRACTION, Skill.COMPARING),
        ages=(4, 8),
        summary="The highest throw takes a counter. Win them all.",
        options=(
            Number("dice", "Dice each", "How many dice each player throws.", 2, least=1, most=3),
            Number("counters", "Counters each", "How many counters each player starts with.", 5, least=1, most=1000),
            Choice(
                "mode",
                "Compare",
                "What a throw is worth.",
                "sum",
                choices={"sum": "The dice added up", "difference": "The larger die minus the smaller (two dice only)"},
            ),
            Switch(
                "doubles", "Doubles", "A double beats any other throw and takes two counters (two dice only).", False
            ),
            rounds(None, "Stop after this many rounds; most counters wins. Wise with more than three players."),
            Switch("together", "Throw together", "Both players throw at once (two players only).", False),
        ),
        short={"counters": 3, "rounds": 5},
        min_players=2,
        score_label="counters",
    )

    throws: list[list[Any]] = field(default_factory=list)  # player and dice, in this round or the one just settled
    settled: bool = False
    moved: list[dict[str, int]] = field(default_factory=list)

    def how_to_play(self) -> list[str]:
        options = self.options
        who = "Both players throw at once, with" if options["together"] else "In turn, everyone throws"
        how = (
            "Take the smaller from the larger."
            if options["mode"] == "difference"
            else "Add them." * (options["dice"] > 1)
        )
        rounds = options["rounds"] and f" After {count(options['rounds'], 'round')}, the one with the most wins."
        return [
            f"Everyone starts with {count(options['counters'], 'counter')}.",
            f"{who} {some_dice(options['dice'])}{' each' * options['together']}. {how}".rstrip(),
            "The highest takes a counter from every other player. A tie moves nothing.",
            *["A double beats any other throw, and takes two counters."] * options["doubles"],
            f"Whoever holds all the counters wins.{rounds or ''}",
        ]

    def rulings(self) -> list[str]:
        return [
            "A player with no counters is out.",
            *["Between doubles, the higher double wins."] * self.options["doubles"],
            "A player who is skipped sits the round out, and one who leaves takes their counters out of play.",
        ]

    def camera_rulings(self) -> list[str]:
        return ["The first player's dice are the half further left in the live picture."] * self.options["together"]

    def example(self) -> list[Action]:
        size = self.options["dice"]
        return [roll(*[4, 5, 1][:size]), roll(3, 3) if self.options["doubles"] else roll(*[6, 2, 1][:size])]

    def set_up(self) -> None:
        if self.options["dice"] != 2 and self.options["mode"] == "difference":
            raise Malformed("Taking the smaller die from the larger needs exactly 2 dice each.")
        if self.options["dice"] != 2 and self.options["doubles"]:
            raise Malformed("Playing with doubles needs exactly 2 dice each.")
        if self.options["together"] and len(self.players) != 2:
            raise Malformed("Throwing together needs exactly 2 players.")
        self.scores = [self.options["counters"]] * len(self.players)

    def set_up_latecomer(self, player: int) -> None:
        self.scores[player] = self.options["counters"]
        if self.options["together"]:
            self.options["together"] = False
            self.last["working"].append("With three players, everyone throws in turn")

    def is_thrown_together(self) -> bool:
        return self.options["together"]

    def throws_at_once(self) -> int:
        return 2 if self.options["together"] and self.turn == 0 else 1

    def instruction(self) -> str:
        if self.throws_at_once() == 2:
            return f"Both throw {dice_count(self.dice)}: {self.players[0]} on the left, {self.players[1]} on the right"
        return super().instruction()

    def roll(self, dice: list[int]) -> None:
        if self.settled:
            self.throws, self.moved, self.settled = [], [], False
        self.throws.append([self.turn, dice])
        if next(self.still_to_play(), None) is None and len(self._contenders()) > 1:
            question: Question | None = self._who_wins()
        else:  # of two throws made together, only the second asks
            question = None if self.throws_at_once() == 2 else self._what_is_it_worth(dice)
        result = f"Double {dice[0]}" if self._is_double(dice) else f"Worth {self._worth(dice)}"
        self.tell(result, self._working(dice), question=question)
        self.end_turn()

    def _what_is_it_worth(self, dice: list[int]) -> Question:
        if self.options["mode"] == "sum":
            return adding(f"How many spots did {self.name} throw{' in all' * (len(dice) > 1)}?", dice)
        return Question(
            text=f"What is the difference between {self.name}'s dice?",
            answer=self._worth(dice),
            skill=Skill.SUBTRACTION,
            hint="Count up from the smaller die to the larger.",
            view=[pieces.dice("Compare these", sorted(dice))],
            facts=[f"{max(dice)} − {min(dice)}"],
        )

    def _who_wins(self) -> Question:
        throws, best, tie = self._contenders(), self._best(), len(self.players)
        rivals = sorted(set(throws) - {self.turn}, key=lambda player: self._rank(throws[player]), reverse=True)
        offered = sorted([*rivals[:RIVALS_OFFERED], self.turn])
        how = "Count each player's spots" if self.options["mode"] == "sum" else "Find each player's difference"
        return Question(
            text="Who wins the round?",
            kind="player",
            answer=tie if best[1:] else best[0],
            choices=[*((player, self.players[player]) for player in offered), (tie, "A tie")],
            skill=Skill.COMPARING,
            hint=f"{'A double beats any other throw. ' * self.options['doubles']}{how}, and compare them.",
            view=[pieces.groups(*((self.players[player], throws[player], "kept") for player in offered))],
        )

    def settle_round(self) -> None:
        if self.settled:  # everyone was skipped
            self.throws, self.moved = [], []
        self.settled = True
        throws, best = self._contenders(), self._best()
        if len(throws) < 2:
            return
        if len(throws) == 2:
            self.last["working"] = [f"{self.players[player]}: {self._working(dice)}" for player, dice in throws.items()]
        if len(best) > 1:
            self.last["result"] = "A tie: no counters move"
            return
        [winner] = best
        stake = 2 if self._is_double(throws.pop(winner)) else 1
        for loser in throws:
            taken = min(stake, self.scores[loser])
            self.scores[loser] -= taken
            self.scores[winner] += taken
            self.moved.append({"from": loser, "to": winner, "count": taken})
            if not self.scores[loser]:
                self.celebrate("out", loser, f"{self.players[loser]} is out!")
        self.last["result"] = f"{self.players[winner]} takes {count(sum(m['count'] for m in self.moved), 'counter')}"

    def _contenders(self) -> dict[int, list[int]]:
        return {player: dice for player, dice in self.throws if player not in self.left}

    def _best(self) -> list[int]:
        ranks = {player: self._rank(dice) for player, dice in self._contenders().items()}
        top = max(ranks.values(), default=None)
        return [player for player, rank in ranks.items() if rank == top]

    def _rank(self, dice: list[int]) -> tuple[int, int]:
        return dice[0] * self._is_double(dice), self._worth(dice)

    def _is_double(self, dice: list[int]) -> bool:
        return self.options["doubles"] and dice[0] == dice[1]

    def _worth(self, dice: list[int]) -> int:
        return sum(dice) if self.options["mode"] == "sum" else max(dice) - min(dice)

    def _working(self, dice: list[int]) -> str:
        worth = added(dice) if self.options["mode"] == "sum" else f"{max(dice)} − {min(dice)} = {self._worth(dice)}"
        return f"{worth}, a double" if self._is_double(dice) else worth

    def is_out(self, player: int) -> bool:
        return not self.scores[player]

    def wide_gap(self) -> int:
        return max(4, self.options["counters"])

    def view(self) -> list[pieces.Piece]:
        entries = [(player, dice, self._worth(dice)) for player, dice in self.throws]
        counters = {"kind": "counters", "held": self.scores, "moved": self.moved}
        return [counters, pieces.contest(entries, self._best(), [] if self.settled else self.still_to_throw())]
