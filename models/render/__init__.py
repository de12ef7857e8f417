"""Random pictures of dice on tables, with the truth about each die."""
