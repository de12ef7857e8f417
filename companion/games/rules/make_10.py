from dataclasses import replace

from companion.games import pieces
from companion.games.about import About
from companion.games.actions import Action, roll
from companion.games.game import Game
from companion.games.options import Number, rounds
from companion.games.phrases import added, bracketed, plus, throw_dice
from companion.games.pieces import Piece
from companion.games.questions import BOX, Fact, Question, Skill, Throw
from companion.games.sums import addition_facts, further, how_many_points
from companion.messages import Text, maths, msg, plural


class Make10(Game):
    about = About(
        id="make-10",
        order=2,
        name=msg("Make 10"),
        aliases=("Make Ten",),
        dice=msg("1 or 2 dice"),
        skill=msg("Number bonds to 10"),
        skills=(Skill.ADDITION, Skill.SUBTRACTION),
        ages=(4, 7),
        summary=msg("Score whatever it takes to turn your throw into 10."),
        options=(Number("dice", msg("Dice"), msg("Two dice bring in taking away."), 1, least=1, most=2), rounds(10)),
        short={"rounds": 3},
    )

    def how_to_play(self) -> list[Text]:
        if self.options["dice"] == 1:
            steps = [throw_dice(1), msg("Work out what you must add to make 10.")]
        else:
            steps = [msg("Throw 2 dice and add them."), msg("Work out what you must add or take away to make 10.")]
        return [*steps, msg("That number is your score for the turn."), self.how_to_win()]

    def rulings(self) -> list[Text]:
        return [msg("A throw of exactly 10 scores 0.")] if self.options["dice"] == 2 else []

    def example(self) -> list[Action]:
        return [roll(3), roll(6)] if self.options["dice"] == 1 else [roll(1, 2), roll(6, 6)]

    def instruction(self) -> Text:
        return plural("Throw {count} die and make 10", "Throw {count} dice and make 10", self.dice)

    def roll(self, dice: list[int]) -> None:
        bond = _bond(sum(dice))
        self.score(bond.result, *([added(dice)] if dice[1:] else []), maths(f"{bond.written} = 10"))

    def ask(self, throw: Throw) -> Question:
        total = sum(throw.dice)
        bond, over = _bond(total), total > 10
        return Question(
            text=msg("How many must you take away to make 10?") if over else msg("How many more make 10?"),
            sum=f"{plus(throw.dice)} {'−' if over else '+'} {BOX} = 10",
            view=[pieces.frame(total)],
            answer=bond.result,
            skill=Skill.SUBTRACTION if over else Skill.ADDITION,
            hint=msg("Count the ones that do not fit in the frame.") if over else msg("Count the empty boxes."),
            hint_view=[pieces.frame(total), pieces.gap(total, 10)],
            facts=[*addition_facts(throw.dice), bond],
        )

    def stretch(self, throw: Throw, core: Question) -> Question:
        thrown = bracketed(throw.dice)
        gap = f"{thrown} − 10" if sum(throw.dice) > 10 else f"10 − {thrown}"
        if not throw.had:
            return replace(core, text=how_many_points(throw), sum=f"{gap} = {BOX}", view=[pieces.dice(throw.dice)])
        total = Fact(f"{throw.had} + {core.answer}", throw.had + core.answer)
        return further(replace(core, sum=""), how_many_points(throw), f"{throw.had} + ({gap}) = {BOX}", total)

    def wide_gap(self) -> int:
        return 10

    def view(self) -> list[Piece]:
        return [pieces.frame(sum(self.last["dice"])), *super().view()]


def _bond(total: int) -> Fact:
    gap = abs(10 - total)
    return Fact(f"{total} {'−' if total > 10 else '+'} {gap}", gap)
