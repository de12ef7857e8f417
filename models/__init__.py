"""Renders scenes, trains the two networks, exports and evaluates them. Not part of the wheel."""

CHECKPOINT = "checkpoint.pt"  # in the work folder
