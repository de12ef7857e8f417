"""Joins one camera to one table. Holds the only threads besides the server's."""
