"""Class lists, teams, and how long a game should take."""
