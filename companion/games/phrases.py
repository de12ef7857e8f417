"""Words and sums that several games use."""

from collections.abc import Iterable, Sequence

from companion.messages import Text, listed, maths, msg, plural


def dice_count(number: int) -> Text:
    return plural("{count} die", "{count} dice", number)


def throw_dice(number: int) -> Text:
    """As a step of the rules."""
    return plural("Throw {count} die.", "Throw {count} dice.", number)


def alike(number: int, face: int) -> Text:
    return (
        msg("One {face}", face=face),
        msg("Two {face}s", face=face),
        msg("Three {face}s", face=face),
        msg("Four {face}s", face=face),
        msg("Five {face}s", face=face),
        msg("Six {face}s", face=face),
    )[number - 1]


def points(number: int) -> Text:
    return plural("{count} point", "{count} points", number)


def plus(numbers: Iterable[int]) -> str:
    return " + ".join(map(str, numbers))


def bracketed(numbers: Sequence[int]) -> str:
    return f"({plus(numbers)})" if numbers[1:] else plus(numbers)


def added(numbers: Sequence[int]) -> Text:
    """Such as "2 + 3 = 5", or just "4" for one number."""
    return maths(f"{plus(numbers)} = {sum(numbers)}" if numbers[1:] else plus(numbers))


def taken_away(start: int, amount: int) -> Text:
    if amount > start:
        return msg("{amount} is more than {start}", amount=amount, start=start)
    return maths(f"{start} − {amount} = {start - amount}")


def largest_number(dice: Sequence[int]) -> int:
    return int("".join(map(str, sorted(dice, reverse=True))))


def in_place(digit: int, power: int) -> str:
    """What a digit is worth in the place of that power of ten: "500", "0.05"."""
    return str(digit * 10**power) if power >= 0 else f"0.{digit:0{-power}}"


def digits_make(dice: Sequence[int]) -> Text:
    return msg("{digits} make {number}", digits=listed(dice), number=largest_number(dice))


def round_won(names: Text, winners: int, number: Text | int) -> Text:
    if winners == 1:
        return msg("{name} wins the round with {number}", name=names, number=number)
    return msg("The round goes to {names}, with {number}", names=names, number=number)


def most_rounds_win(rounds: int) -> Text:
    return plural(
        "After {count} round, whoever has won it wins.",
        "After {count} rounds, whoever has won the most of them wins.",
        rounds,
    )
