"""Live play: keeps frames coming from the chosen source, and tells the table what is thrown."""
