"""The two ways in which the rules refuse. Each message is a sentence for the person at the table."""


class Malformed(ValueError):
    """Could never be right: a die that shows 7, an unknown option."""


class Illegal(ValueError):
    """Well formed, but not allowed at this point of the game."""
