"""One game in play: commands, undo, open questions, and the view that each viewer gets."""
