"""The rules, one file a game in `rules/`. Pure: no I/O, clock, randomness, OpenCV or Flask."""
