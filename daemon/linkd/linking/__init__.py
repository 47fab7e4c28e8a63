"""From report text to balls: read, classify, propose, rank, calibrate."""
