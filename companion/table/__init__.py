"""The one owner of the game in play: applies actions, undoes, saves and publishes state."""
