"""Random pictures of dice on surfaces, with the label of each die."""
