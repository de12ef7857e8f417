"""One game in play: actions, undo, open questions and the published state."""
