"""Data sets, training and evaluation. Commentating and watching import none of this."""
