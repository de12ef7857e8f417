"""Everything that a user reads is a `Text`. It is passed around and saved as it is, and worded last by a `Wording`."""

from companion.messages.checking import checked
from companion.messages.refusals import Illegal, Malformed, Refusal, quoted
from companion.messages.saving import dumps, loads
from companion.messages.text import Name, Text, Words, joined, listed, maths, msg, plural
from companion.messages.wording import ENGLISH, Wording, languages

__all__ = [
    "ENGLISH",
    "Illegal",
    "Malformed",
    "Name",
    "Refusal",
    "Text",
    "Wording",
    "Words",
    "checked",
    "dumps",
    "joined",
    "languages",
    "listed",
    "loads",
    "maths",
    "msg",
    "plural",
    "quoted",
]
