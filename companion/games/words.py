"""Small pieces of wording that the games share."""

from collections.abc import Iterable, Sequence

NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six")


def count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def dice_count(number: int) -> str:
    return count(number, "die", "dice")


def listed(things: Iterable[object], last: str = "and") -> str:
    words = [str(thing) for thing in things]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!", "?")) else ".")


def some_dice(number: int) -> str:
    """Such as "one die" or "three dice"."""
    return f"{NUMBER_WORDS[number]} {'die' if number == 1 else 'dice'}"


def added(dice: Sequence[int]) -> str:
    """Such as "2 + 3 = 5", or just "4" for one die."""
    return f"{' + '.join(map(str, dice))} = {sum(dice)}" if len(dice) > 1 else str(dice[0])


def largest_number(dice: Sequence[int]) -> int:
    return int("".join(map(str, sorted(dice, reverse=True))))


def quoted(value: object) -> str:
    """A user's value for a message: short, and safe to encode."""
    text = str(value)
    text = text if len(text) <= 40 else text[:40] + "…"
    return "“" + "".join(letter if letter.isprintable() else " " for letter in text) + "”"
