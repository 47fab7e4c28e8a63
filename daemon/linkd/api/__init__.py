"""What HTTP, the command line and Python callers have in common."""
