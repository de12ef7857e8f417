"""Dice over time in, throws out. Told how many dice are wanted and which are kept; knows no game."""
