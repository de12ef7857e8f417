"""Random pictures of dice on tables, with the label about each die."""
