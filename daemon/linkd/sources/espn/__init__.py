"""ESPN's unofficial JSON interface: day lists, summaries and commentary."""
