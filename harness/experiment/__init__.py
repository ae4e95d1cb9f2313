"""A study's run, from top to bottom."""
