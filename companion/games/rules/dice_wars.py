from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from companion.games import pieces
from companion.games.about import About
from companion.games.actions import Action, roll
from companion.games.game import Game
from companion.games.options import Choice, Number, Switch, rounds
from companion.games.phrases import added, bracketed, dice_count, plus
from companion.games.pieces import CountersPiece, DiceGroup, GroupsPiece, Moved, Piece
from companion.games.questions import BOX, Question, Skill, Throw
from companion.games.sums import adding, difference, minus, missing_start, up_to
from companion.messages import Malformed, Text, Words, joined, maths, msg, plural

RIVALS_OFFERED = 4  # as answers to "who wins?", beside the last to throw


@dataclass
class DiceWars(Game):
    about = About(
        id="dice-wars",
        order=6,
        name=msg("Dice Wars"),
        dice=msg("1 to 3 dice each"),
        skill=msg("Adding or subtracting, and comparing"),
        skills=(Skill.ADDITION, Skill.SUBTRACTION, Skill.COMPARING),
        ages=(4, 8),
        summary=msg("The highest throw takes a counter. Win them all."),
        options=(
            Number("dice", msg("Dice each"), msg("How many dice each player throws."), 2, least=1, most=3),
            Number(
                "counters",
                msg("Counters each"),
                msg("How many counters each player starts with."),
                5,
                least=1,
                most=1000,
            ),
            Choice(
                "mode",
                msg("Compare"),
                msg("What a throw is worth."),
                "sum",
                choices={
                    "sum": (msg("Sum"), msg("The dice added up")),
                    "difference": (msg("Difference"), msg("The larger die minus the smaller (two dice only)")),
                },
            ),
            Switch(
                "doubles",
                msg("Doubles"),
                msg("A double beats any other throw and takes two counters (two dice only)."),
                False,
            ),
            rounds(None, msg("Stop after this many rounds; most counters wins. Wise with more than three players.")),
            Switch("together", msg("Throw together"), msg("Both players throw at once (two players only)."), False),
        ),
        short={"counters": 3, "rounds": 5},
        min_players=2,
        unit=lambda score: plural("counter", "counters", score),
    )

    throws: list[list[Any]] = field(default_factory=list)  # player and dice, in this round or the one just settled
    settled: bool = False
    moved: list[Moved] = field(default_factory=list)

    def how_to_play(self) -> list[Text]:
        options, dice = self.options, dice_count(self.options["dice"])
        if options["together"]:
            throw = msg("Both players throw at once, with {dice} each.", dice=dice)
        else:
            throw = msg("In turn, everyone throws {dice}.", dice=dice)
        how = msg("Take the smaller from the larger.") if options["mode"] == "difference" else msg("Add them.")
        early = plural(
            "After {count} round, the one with the most wins.",
            "After {count} rounds, the one with the most wins.",
            options["rounds"] or 0,
        )
        return [
            plural(
                "Everyone starts with {count} counter.", "Everyone starts with {count} counters.", options["counters"]
            ),
            joined([throw, how if options["dice"] > 1 else ""]),
            msg("The highest takes a counter from every other player. A tie moves nothing."),
            *[msg("A double beats any other throw, and takes two counters.")] * options["doubles"],
            joined([msg("Whoever holds all the counters wins."), early if options["rounds"] else ""]),
        ]

    def rulings(self) -> list[Text]:
        return [
            msg("A player with no counters is out."),
            *[msg("Between doubles, the higher double wins.")] * self.options["doubles"],
            msg("A player who is skipped sits the round out, and one who leaves takes their counters out of play."),
        ]

    def camera_rulings(self) -> list[Text]:
        return [msg("The first player's dice are the half further left in the live picture.")] * self.options[
            "together"
        ]

    def example(self) -> list[Action]:
        size = self.options["dice"]
        return [roll(*[4, 5, 1][:size]), roll(3, 3) if self.options["doubles"] else roll(*[6, 2, 1][:size])]

    def set_up(self) -> None:
        if self.options["dice"] != 2 and self.options["mode"] == "difference":
            raise Malformed(msg("Taking the smaller die from the larger needs exactly 2 dice each."), "options.mode")
        if self.options["dice"] != 2 and self.options["doubles"]:
            raise Malformed(msg("Playing with doubles needs exactly 2 dice each."), "options.doubles")
        if self.options["together"] and len(self.players) != 2:
            raise Malformed(msg("Throwing together needs exactly 2 players."), "options.together")
        self.scores = [self.options["counters"]] * len(self.players)

    def set_up_latecomer(self, player: int) -> None:
        self.scores[player] = self.options["counters"]
        if self.options["together"]:
            self.options["together"] = False
            self.last["working"].append(msg("With three players, everyone throws in turn"))

    def is_thrown_together(self) -> bool:
        return self.options["together"]

    def throws_at_once(self) -> int:
        return 2 if self.options["together"] and self.turn == 0 else 1

    def instruction(self) -> Text:
        if self.throws_at_once() == 1:
            return super().instruction()
        return msg(
            "Both throw {dice}: {left} on the left, {right} on the right",
            dice=dice_count(self.dice),
            left=self.name_of(0),
            right=self.name_of(1),
        )

    def roll(self, dice: list[int]) -> None:
        if self.settled:
            self.throws, self.moved, self.settled = [], [], False
        self.throws.append([self.turn, dice])
        result = (
            msg("Double {face}", face=dice[0])
            if self._is_double(dice)
            else msg("Worth {number}", number=self._worth(dice))
        )
        self.tell(result, self._working(dice))
        self.end_turn()

    def ask(self, throw: Throw) -> Question | None:
        if self.settled and len(self._contenders()) > 1:
            return self._who_wins(throw)
        if self.options["together"] and not self.settled:  # of two throws made together, only the second asks
            return None
        if self.options["mode"] == "sum":
            return adding(msg("How many spots did {name} throw?", name=throw.name), throw.dice)
        return difference(msg("What is the difference between the two dice?"), throw.dice)

    def stretch(self, throw: Throw, core: Question) -> Question:
        if core.kind == "player":
            return self._how_far_apart(core)
        if self.options["mode"] == "sum":
            return up_to(core, 20, plus(throw.dice))
        return missing_start(core, [min(throw.dice)], max(throw.dice))

    def _who_wins(self, throw: Throw) -> Question:
        throws, best, tie = self._contenders(), self._best(), len(self.players)
        rivals = [player for player in self._best_first() if player != throw.player]
        offered = sorted([*rivals[:RIVALS_OFFERED], throw.player])
        if self.options["mode"] == "sum":
            how = msg("Count each player's spots, and compare them.")
        else:
            how = msg("Find each player's difference, and compare them.")

        def side_by_side(labels: Callable[[int], Words]) -> GroupsPiece:
            groups = [DiceGroup(label=labels(each), dice=throws[each], tone="kept", player=each) for each in offered]
            return GroupsPiece(kind="groups", groups=groups)

        return Question(
            text=msg("Who wins the round?"),
            view=[side_by_side(self.name_of)],
            kind="player",
            answer=tie if best[1:] else best[0],
            choices=[*((player, self.name_of(player)) for player in offered), (tie, msg("A tie"))],
            skill=Skill.COMPARING,
            hint=joined([msg("A double beats any other throw.") if self.options["doubles"] else "", how]),
            hint_view=[side_by_side(lambda player: str(self._worth(throws[player])))],
        )

    def _how_far_apart(self, core: Question) -> Question:
        """The two best throws of the round."""
        pair = [self._contenders()[player] for player in self._best_first()[:2]]
        low, high = sorted(pair, key=self._worth)
        by_sum = self.options["mode"] == "sum"
        written = [bracketed(dice) if by_sum else f"({max(dice)} − {min(dice)})" for dice in (high, low)]
        return replace(
            core,
            text=msg("How far apart are the two best throws?"),
            sum=f"{written[0]} − {written[1]} = {BOX}",
            view=[pieces.dice(high), pieces.dice(low)],
            kind="number",
            answer=self._worth(high) - self._worth(low),
            choices=(),
            hint=msg("Work out each throw, then count up from the smaller to the larger."),
            hint_view=[pieces.gap(self._worth(low), self._worth(high))],
            facts=[minus(self._worth(high), self._worth(low))],
        )

    def settle_round(self) -> None:
        if self.settled:  # everyone was skipped
            self.throws, self.moved = [], []
        self.settled = True
        throws, best = self._contenders(), self._best()
        if len(throws) < 2:
            return
        if len(throws) == 2:
            self.last["working"] = [
                msg("{name}: {working}", name=self.name_of(player), working=self._working(dice))
                for player, dice in throws.items()
            ]
        if len(best) > 1:
            self.last["result"] = msg("A tie, so no counters move")
            return
        [winner] = best
        stake = 2 if self._is_double(throws.pop(winner)) else 1
        for loser in throws:
            taken = min(stake, self.scores[loser])
            self.scores[loser] -= taken
            self.scores[winner] += taken
            self.moved.append(pieces.moved(loser, winner, taken))
            if not self.scores[loser]:
                self.celebrate("out", loser, msg("{name} is out!", name=self.name_of(loser)))
        won = sum(each["count"] for each in self.moved)
        self.last["result"] = plural(
            "{name} takes {count} counter", "{name} takes {count} counters", won, name=self.name_of(winner)
        )

    def _contenders(self) -> dict[int, list[int]]:
        return {player: dice for player, dice in self.throws if player not in self.left}

    def _best(self) -> list[int]:
        ranks = {player: self._rank(dice) for player, dice in self._contenders().items()}
        top = max(ranks.values(), default=None)
        return [player for player, rank in ranks.items() if rank == top]

    def _best_first(self) -> list[int]:
        throws = self._contenders()
        return sorted(throws, key=lambda player: self._rank(throws[player]), reverse=True)

    def _rank(self, dice: list[int]) -> tuple[int, int]:
        return dice[0] * self._is_double(dice), self._worth(dice)

    def _is_double(self, dice: list[int]) -> bool:
        return self.options["doubles"] and dice[0] == dice[1]

    def _worth(self, dice: list[int]) -> int:
        return sum(dice) if self.options["mode"] == "sum" else max(dice) - min(dice)

    def _working(self, dice: list[int]) -> Text:
        worth = (
            added(dice) if self.options["mode"] == "sum" else maths(f"{max(dice)} − {min(dice)} = {self._worth(dice)}")
        )
        return msg("{working}, a double", working=worth) if self._is_double(dice) else worth

    def is_out(self, player: int) -> bool:
        return not self.scores[player]

    def wide_gap(self) -> int:
        return max(4, self.options["counters"])

    def view(self) -> list[Piece]:
        entries = [(player, dice, self._worth(dice)) for player, dice in self.throws]
        counters = CountersPiece(kind="counters", held=self.scores, moved=self.moved)
        return [counters, pieces.contest(entries, self._best(), [] if self.settled else self.still_to_throw())]
