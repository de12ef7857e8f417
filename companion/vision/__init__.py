"""One picture in, dice out. Knows no game."""
