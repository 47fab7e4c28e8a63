"""Corpus readers, training and evaluation. Never imported when serving."""
