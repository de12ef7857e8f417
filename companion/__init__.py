"""Dice Companion. Every Python module here is internal: see the README for what is public."""
