"""A simulated table whose pictures go through the real reader."""
