"""Matches, sets of balls and their figures. No I/O."""
