"""One file a game. A subclass of `Game` with an `about` is found by being here."""
