"""History, statistics and exports. Reads only."""
