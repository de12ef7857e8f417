"""Errors that are meant for the user."""

from companion.messages.text import Text, Words, msg

MAX_QUOTED = 40


class Refusal(Exception):
    """Nothing has changed. `field` names the part of the request or form that is at fault."""

    def __init__(self, message: Words, field: str | None = None) -> None:
        super().__init__(message)
        self.message, self.field = message, field


class Malformed(Refusal):
    """Could never be right: a die that shows 7, an unknown option."""


class Illegal(Refusal):
    """Well formed, but not allowed at this point."""


def quoted(value: object) -> Text:
    """A user's value for a message: short, and safe to encode."""
    text = str(value)
    text = text if len(text) <= MAX_QUOTED else text[:MAX_QUOTED] + "…"
    return msg("“{text}”", text="".join(letter if letter.isprintable() else " " for letter in text))
